-- The 2000 arcade game's master mode: hidden grades, and a credit roll played from memory.

local ars = require "luamino.ars"
local ars_ti = require "luamino.ars_ti"
local cabinet = require "luamino.cabinet"
local cheer = require "luamino.cheer"
local ladder = require "luamino.ladder"
local luamino = require "luamino"
local merit = require "luamino.merit"
local random = require "luamino.random"
local stack = require "luamino.stack"

local course_name = luamino.option("course", {
  label = "Course",
  default = "master",
  choices = { "master", "instant", "rising" },
})

local SECOND = 60 -- by the machine's clock, which counts ticks

-- A row of `timings` has the waits for a piece (`entry`, or `reentry` after a clear), the wait for
-- a `clear`, the `lock` time and the auto-repeat's `delay`. `gates` has the time by which a level
-- must be reached, and `roll` the length of the credit roll.
-- stylua: ignore
local COURSES = {
  master = {
    last = 999, roll = 3700, wipes = true, sky = "#2b1040", tempo = 132,
    gates = {},
    timings = {
      [0]   = { entry = 25, reentry = 25, clear = 40, lock = 30, delay = 15 },
      [500] = {                           clear = 25,            delay = 9, instant = true },
      [601] = {             reentry = 16, clear = 16 },
      [701] = { entry = 16, reentry = 12, clear = 12 },
      [801] = { entry = 12, reentry = 6,  clear = 6 },
      [900] = {                                                  delay = 7, repress = true },
      [901] = {                                       lock = 17 },
    },
  },
  instant = {
    last = 999, roll = 1982, sky = "#3d0c14", tempo = 156,
    gates = { [500] = 205 * SECOND },
    timings = {
      [0]   = { instant = true, repress = true,
                entry = 16, reentry = 12, clear = 12, lock = 30, delay = 11 },
      [101] = { entry = 12, reentry = 6,  clear = 6,  lock = 26 },
      [200] = {                                                  delay = 10 },
      [201] = {                                       lock = 22 },
      [300] = {                                                  delay = 9 },
      [301] = { entry = 6,                            lock = 18 },
      [400] = {                                                  delay = 7 },
      [401] = { entry = 5,  reentry = 5,  clear = 5,  lock = 15 },
      [500] = { entry = 4,  reentry = 4,  clear = 4 },
    },
  },
  rising = {
    last = 1300, roll = 3238, wipes = true, sky = "#33200a", tempo = 172,
    gates = { [500] = 148 * SECOND, [1000] = 296 * SECOND },
    timings = {
      [0]    = { instant = true, repress = true,
                 entry = 10, reentry = 6, clear = 6, lock = 18, delay = 9 },
      [100]  = {             reentry = 5, clear = 5,            delay = 7 },
      [200]  = {             reentry = 4, clear = 4, lock = 17 },
      [300]  = { entry = 4,                          lock = 15 },
      [500]  = {             reentry = 3, clear = 3, lock = 13, delay = 5, rise = 20 },
      [600]  = {                                     lock = 12,            rise = 18 },
      [700]  = {                                                           rise = 10 },
      [800]  = {                                                           rise = 9 },
      [900]  = {                                                           rise = 8 },
      [1000] = {                                                           rise = false },
      [1100] = {                                     lock = 10 },
      [1200] = {                                     lock = 8 },
      [1300] = {             reentry = 4, clear = 6, lock = 15 },
    },
  },
}
local course = COURSES[course_name]
local timings_at = ladder.levels(course.timings)

local pack = luamino.pack {
  name = "Master",
  about = "The rules of the 2000 arcade game, for experts. Play fast to earn a grade, and then "
    .. "survive the closing credits.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. The level rises with "
    .. "each piece and each row, but waits at 99, 199 and so on until you clear a row. Clear "
    .. "quickly, and many rows at once, to raise your grade. You lose when a new piece has no "
    .. "room.",
  figures = { "Grade", "level", "time", "lines" },
  revision = 1,

  well = { width = 10, height = 20, hidden = 1 },
  pieces = ars.pieces(),
  kicks = ars.kicks(), -- for any piece that a mod adds
  next_piece = random.history {
    history = { "S", "S", "Z", "Z" },
    tries = 6,
    first = { "I", "J", "L", "T" },
  },
  initial = { "turn" },

  tick_rate = 61.68,
  start_level = 0,
  drop_locks = false,
  soft_drop = { ticks = 1, locks = true },
  repeat_ticks = { delay = 15, period = 1, entry_charge = true },
  rank = { "grade", "won", "level", "-seconds" },
  versus = { level_seconds = false }, -- a match is a race through the levels too

  theme = {
    background = course.sky,
    well = "#07050a",
    edge = "#d9b45a",
    accent = "#f2cd6e",
    backdrop = "stars",
  },
  music = {
    tempo = course.tempo,
    "@3 v6 o5 l8 e4. b4. a g | f+4. g4. e4 | e4. >c4.< b a | b2. r4"
      .. "| >e4. d4.< b g | a4. b4. g e | g4. f+4. e d+ | e2. r4",
    "@1 v5 o4 l16 q4 [e g b g]8 [e a >c< a]4 [d+ f+ b f+]4"
      .. "[e g b g]4 [e g >c< g]4 [d+ f+ b f+]4 [e g b g]4",
    "@2 o2 l8 q5 [e >e<]8 [a >a<]4 [b >b<]4 [e >e<]4 [>c c<]4 [b >b<]4 [e >e<]4",
    "@6 v5 l8 [o2 c o7 c o5 c o7 c]16",
  },
}

-- Levels and timings

local OVERTIME = 900 * SECOND
local OVERTIME_TIMINGS = { entry = 6, reentry = 6, clear = 6, lock = 17, instant = true }
local WAIT_OVERHEAD_TICKS = 3 -- to lock a piece, to look for garbage, and to bring in the next
local WIPE_TICKS = 120

local counted_level = cabinet.levels(pack, course.last)
local extra_levels, last_level = 0, course.last
local lines_locked, locked_at = 0, 0
local roll_starts_at ---@type integer?

function pack.level(game)
  local level = math.min(counted_level(game) + extra_levels, last_level)
  return cabinet.show_level(game, level, course.last)
end

---@param level integer
---@return table<string, any>
local function timings(level)
  local is_overtime = course_name == "master" and not roll_starts_at and locked_at > OVERTIME
  return is_overtime and OVERTIME_TIMINGS or timings_at(level)
end

function pack.speed(level, game)
  return timings(level).instant and math.huge or cabinet.speed(level, game)
end

function pack.ghost(level) return level < 100 end
function pack.lock_ticks(level) return timings(level).lock end
function pack.clear_ticks(level) return timings(level + lines_locked).clear end

function pack.entry_ticks(level, game)
  local wait = timings(level)[lines_locked > 0 and "reentry" or "entry"] + WAIT_OVERHEAD_TICKS
  return wait + math.max(0, (roll_starts_at or 0) - game.ticks)
end

pack:on("lock", function(game, lock)
  lines_locked, locked_at = lock.lines, game.ticks
end, "timings")

-- At the highest speeds, a soft drop that is still held does not lock the next piece.
pack:on("settle", function(game)
  local usual = pack.soft_drop
  if usual and usual.locks and timings_at(game.level).repress then
    game:change { soft_drop = { ticks = usual.ticks, locks = true, repress = true } }
  end
end, "timings")

cabinet.step_reset(pack)

-- Score

local combo, entered_at, soft_ticks = 1, 0, 0

pack:on("spawn", function(game)
  entered_at, soft_ticks = game.ticks, 0
end, "score")

pack:on("tick", function(game)
  if game:held "down" and game.ticks > entered_at then soft_ticks = soft_ticks + 1 end
end, "score")

local MAX_SCORE = 999999

function pack.score(lock, game)
  combo = lock.lines == 0 and 1 or combo + 2 * lock.lines - 2
  if lock.lines == 0 or roll_starts_at then return 0 end
  if lock.all_clear then game:say "Bravo" end
  local level = game.level + lock.lines
  local for_drops = soft_ticks + (game:held "down" and 1 or 0) + 2 * lock.hard_rows
  local points = (math.ceil(level / 4) + for_drops) * lock.lines * combo
  local ticks_saved = math.max(0, timings(game.level).lock - (game.ticks - entered_at))
  points = points + math.ceil(math.min(level, last_level) / 2) + 7 * ticks_saved
  return math.min(points * (lock.all_clear and 4 or 1), math.max(0, MAX_SCORE - game.score))
end

-- Grades. Each course has its own way to judge a section of a hundred levels.

local M, GM = { name = "M", rank = 19 }, { name = "GM", rank = 20 }
local grade = { name = "-", rank = 0 }
local grade_names = { [0] = grade.name, [M.rank] = M.name, [GM.rank] = GM.name }
pack.record_names.grade = grade_names
local is_flawless = true -- while true, the credit roll will be invisible
local judge ---@type fun(section: integer, ticks: integer, fours: integer, game: luamino.Game)

---@param game luamino.Game
---@param earned { name: string, rank: integer }
local function award(game, earned)
  if earned.rank > grade.rank and game.ticks > 0 then game:sound "bonus" end
  grade = earned
  game:show("Grade", grade.name)
  game:record("grade", grade.rank)
end

if course_name == "master" then
  local earned, pace = merit.install(pack), 63 * SECOND
  local fours_wanted = luamino.steps { [1] = 2, [6] = 1, [10] = 0 }
  grade = earned()
  for step = 1, 9 do
    grade_names[step], grade_names[9 + step] = tostring(10 - step), "S" .. step
  end

  pack:on("lock", function(game)
    if not roll_starts_at then award(game, earned()) end
  end, "grade")

  function judge(section, ticks, fours, game)
    local is_good = ticks <= pace + 2 * SECOND and fours >= fours_wanted(section)
    if section == 10 then is_good = is_good and grade.name == "S9" and locked_at <= 525 * SECOND end
    is_flawless = is_flawless and is_good and game.start_level == 0
    if section >= 5 then pace = section == 5 and locked_at // 5 or ticks end
  end
elseif course_name == "instant" then
  function judge(section, _, _, game)
    if section == 5 and last_level > 500 then award(game, M) end
    if section == 10 then award(game, GM) end
  end
else
  for rank = 1, course.last // 100 do
    grade_names[rank] = "S" .. rank
  end

  function judge(section, ticks, _, game)
    if ticks > (section <= 2 and 60 or 50) * SECOND then return game:say "Slow section" end
    award(game, { name = grade_names[grade.rank + 1], rank = grade.rank + 1 })
  end
end

pack:on("start", function(game) award(game, grade) end, "grade")

-- The 2005 game: more kicks, a hold slot, bigger clears, and copies of the floor that rise

if course_name == "rising" then
  pack.pieces, pack.next_piece = ars_ti.pieces(), cabinet.pool()
  pack.hold, pack.previews, pack.initial = true, 3, { "turn", "hold" }
  pack.tick_rate, pack.well.hidden = 60, 3
  ars_ti.install(pack)

  pack:on(
    "clear",
    function(_, lock) extra_levels = extra_levels + math.max(0, math.min(lock.lines, 4) - 2) end,
    "level"
  )

  local pressure = 0
  pack:on("settle", function(game)
    local limit = timings_at(game.level).rise
    if not limit then return end
    pressure = math.max(0, pressure - lines_locked) + 1
    if pressure < limit then return end
    local copy = {}
    for x = 1, game.width do
      copy[x] = game:get(x, 1) and "#" or "."
    end
    game:push_row(table.concat(copy))
    pressure = 0
  end, "rise")
end

-- Sections, and the credit roll

local section, section_began_at, fours, has_arrived = 1, 0, 0, false

pack:on(
  "start",
  function(game) section = math.min(game.start_level, course.last - 1) // 100 + 1 end,
  "goal"
)

pack:on("clear", function(game, lock)
  if lock.lines >= 4 then fours = fours + 1 end
  local goal = math.min(100 * section, course.last)
  if has_arrived or counted_level(game) + extra_levels < goal then return end
  if locked_at > (course.gates[goal] or math.huge) then last_level = goal end
  judge(section, locked_at - section_began_at, fours, game)
  section, section_began_at, fours, has_arrived = section + 1, locked_at, 0, goal == last_level
end, "goal")

---@param game luamino.Game
local function start_roll(game)
  roll_starts_at = game.ticks + (course.wipes and WIPE_TICKS or 0)
  game:say "Credits"
  if course.wipes then stack.wipe(game) end
  if course_name ~= "master" then return end
  game:change { fade_ticks = math.min(pack.fade_ticks or math.huge, is_flawless and 3 or 300) }
  if is_flawless then award(game, M) end
end

pack:on("settle", function(game)
  if roll_starts_at or not has_arrived then return end
  game:record("seconds", 100 * locked_at // SECOND / 100)
  if last_level < course.last then return game:finish("too slow", "You missed the time limit.") end
  start_roll(game)
end, "goal")

pack:on("tick", function(game)
  if not roll_starts_at then return end
  local left = math.min(course.roll, roll_starts_at + course.roll - game.ticks)
  game:gauge("Credits", math.ceil(left / SECOND), math.ceil(course.roll / SECOND))
  if left > 0 then return end
  if grade == M then award(game, GM) end
  game:finish("won", "You outlasted the credits.")
end, "goal")

-- Last, since it measures the wait that the listeners above may lengthen.
cabinet.charge(pack, {
  first = 1,
  last = 2,
  delay = function(level) return timings_at(level).delay end,
})

pack:on("lock", cheer.rows, "cheer")

return pack

-- The 1998 arcade game: a race to level 999, at speeds up to instant.

local ars = require "luamino.ars"
local cabinet = require "luamino.cabinet"
local cheer = require "luamino.cheer"
local ladder = require "luamino.ladder"
local luamino = require "luamino"
local random = require "luamino.random"

local pack = luamino.pack {
  name = "Arcade",
  about = "The rules of the 1998 arcade game. Race to level 999, as the pieces fall faster and "
    .. "faster.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. The level rises with "
    .. "each piece and each row, but waits at 99, 199 and so on until you clear a row. Points "
    .. "raise your grade, and level 999 wins. You lose when a new piece has no room.",
  figures = { "Grade", "level", "score", "time", "lines" },
  revision = 2,

  well = { width = 10, height = 20, hidden = 1 },
  pieces = ars.pieces(),
  kicks = ars.kicks(), -- for any piece that a mod adds
  next_piece = random.history {
    history = { "Z", "Z", "Z", "Z" },
    tries = 4,
    first = { "I", "J", "L", "T" },
  },
  initial = { "turn" },

  start_level = 0,
  speed = cabinet.speed,
  entry_ticks = 30,
  clear_ticks = 41,
  lock_ticks = 30,
  drop_speed = false,
  soft_drop = { ticks = 1, locks = true },
  repeat_ticks = { delay = 15, period = 1, entry_charge = true },
  versus = { level_seconds = false }, -- a match is a race through the levels too

  theme = {
    background = "#0b2326",
    well = "#040d0f",
    edge = "#8fb3ad",
    accent = "#ffd24a",
    backdrop = "stripes",
  },
  music = {
    tempo = 138,
    "@1 v8 o5 l8 d4. f a4 g f | e4. c e2 | d4. f b-4 a g | a2. r4"
      .. "| >d4. c< a4 f a | g4. e c4 e g | f4 d f g4 e c+ | d2. r4",
    "@2 o3 l8 q5 [d d a d]2 [c c g c]2 <[b- b- >f< b-]2 [a a >e< a]2>"
      .. "[d d a d]2 [c c g c]2 <b- b- >f< b- a a >e< a> [d d a d]2",
    "@6 v5 l8 [o2 c o7 c o5 c o7 c]16",
  },
}

function pack.ghost(level) return level < 100 end

local LAST_LEVEL = 999
local counted_level = cabinet.levels(pack, LAST_LEVEL)
function pack.level(game) return cabinet.show_level(game, counted_level(game), LAST_LEVEL) end

cabinet.step_reset(pack)
cabinet.charge(pack, { first = 4, last = 2 })

local combo = 1

function pack.score(lock, game)
  combo = lock.lines == 0 and 1 or combo + 2 * lock.lines - 2
  local bravo = lock.all_clear and 4 or 1
  if lock.all_clear then game:say "Bravo" end
  return (math.ceil((game.level + lock.lines) / 4) + lock.soft_rows) * lock.lines * combo * bravo
end

-- stylua: ignore
local grade_for = ladder.grades {
  [0] = "9", [400] = "8", [800] = "7", [1400] = "6", [2000] = "5", [3500] = "4", [5500] = "3",
  [8000] = "2", [12000] = "1", [16000] = "S1", [22000] = "S2", [30000] = "S3", [40000] = "S4",
  [52000] = "S5", [66000] = "S6", [82000] = "S7", [100000] = "S8", [120000] = "S9",
}

-- The top grade goes to a player who reaches each of these levels with the score, and in time.
local CHECKPOINTS = {
  { level = 300, score = 12000, ticks = 15300 },
  { level = 500, score = 40000, ticks = 27000 },
  { level = LAST_LEVEL, score = 126000, ticks = 48600 },
}
local reached, passed, locked_at = 0, 0, 0

---@param game luamino.Game
local function show_grade(game)
  game:show("Grade", passed == #CHECKPOINTS and "GM" or grade_for(game.score).name)
end

--- Checks the next checkpoint against the time of the lock, before the wait for its clear.
---@param game luamino.Game
local function check_progress(game)
  local checkpoint = CHECKPOINTS[reached + 1]
  if checkpoint and game.level >= checkpoint.level then
    reached = reached + 1
    if game.score >= checkpoint.score and locked_at <= checkpoint.ticks then passed = passed + 1 end
  end
  show_grade(game)
end

pack:on("start", check_progress, "grade")
pack:on("lock", function(game)
  locked_at = game.ticks
  show_grade(game)
end, "grade")
pack:on("settle", check_progress, "grade")
pack:on("settle", function(game)
  if game.lines > 0 and game.level >= LAST_LEVEL then
    game:finish("won", "You reached the last level.")
  end
end, "goal")

pack:on("lock", cheer.rows, "cheer")

return pack

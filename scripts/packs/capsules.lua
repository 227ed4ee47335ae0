-- The 1990 console game: line up four of a colour to rid the bottle of its germs.

local gravity = require "luamino.gravity"
local groups = require "luamino.groups"
local luamino = require "luamino"
local match = require "luamino.match"

-- Each pace's starting index in `ticks_per_row`, the points for a first germ, and the throw's
-- ticks.
local PACES = {
  low = { step = 15, points = 100, throw = 44 },
  medium = { step = 25, points = 200, throw = 22 },
  high = { step = 31, points = 300, throw = 22 },
}
local choices = { "low", "medium", "high" }
local pace = PACES[luamino.option("pace", { label = "Pace", default = "low", choices = choices })]

local GERM = [[
  .77..........77.
  .777..####..777.
  ..77########77..
  ...##########...
  ..############..
  ..#999####999#..
  .#99999##99999#.
  .#99009##90099#.
  .##9009##9009##.
  .##############.
  ..####1111####..
  ..###111111###..
  ...##########...
  ...3########3...
  ..333.####.333..
  ..33........33..
]]

-- A small letter places half a capsule, and a capital a germ.
local blocks = {
  yellow = { color = "#ffd23c", mark = "y" },
  red = { color = "#f2495c", mark = "r" },
  blue = { color = "#46aaff", mark = "b" },
}
local COLORS, GERMS = { "yellow", "red", "blue" }, { "yellow_germ", "red_germ", "blue_germ" }
local color_of, is_germ = {}, {}
for i, color in ipairs(COLORS) do
  local half = blocks[color]
  blocks[GERMS[i]] = { color = half.color, mark = half.mark:upper(), sprite = GERM }
  color_of[color], color_of[GERMS[i]], is_germ[GERMS[i]] = i, i, true
end

local SHEET = [[
  0   1   2   3
  ..  A.  ..  B.
  AB  B.  BA  A.
]]
local NAMES = { "yy", "yr", "yb", "ry", "rr", "rb", "by", "br", "bb" }
local pieces = {}
for _, name in ipairs(NAMES) do
  pieces[name] = { color = "white", facings = match.facings(SHEET, name) }
end

local LYING_DOWN = { { 0, 0 }, { -1, 0 } }

local pack = luamino.pack {
  name = "Capsules",
  about = "Line up four of a colour to clear them. Clear all the germs to reach the next bottle.",
  help = "Line up four of a colour, across or up, to clear them. A germ counts as one of the "
    .. "four. Clear every germ to reach the next bottle. You lose when the neck of the bottle is "
    .. "blocked.",
  figures = { "Germs", "score", "level", "time" },
  revision = 1,

  well = { width = 8, height = 16, hidden = 1 },
  blocks = blocks,
  pieces = pieces,
  kicks = {
    ["1>0"] = LYING_DOWN,
    ["1>2"] = LYING_DOWN,
    ["3>0"] = LYING_DOWN,
    ["3>2"] = LYING_DOWN,
  },
  ghost = false,

  tick_rate = 60.0988,
  start_level = 0,
  clear_ticks = 20,
  drop_speed = false,
  soft_drop = { ticks = 2 },
  repeat_ticks = { delay = 16, period = 6, wall_charge = true },
}

-- With left held, a capsule that lies down takes its kick if it can.
function pack.find_kicks(turn, game)
  if game:held "left" and turn.kicks[2] then return { turn.kicks[2], turn.kicks[1] } end
end

-- Germs

local highest_germ = luamino.steps { [0] = 10, [15] = 11, [17] = 12, [19] = 13 }
local ANY_COLOR = { 1, 2, 3, 3, 2, 1, 1, 2, 3, 3, 2, 1, 1, 2, 3, 2 }

--- Puts a germ in a free cell. It takes `color`, or else the nearest earlier colour that no germ
--- two cells away has. Returns whether it did.
---@param game luamino.Game
---@param x integer
---@param y integer
---@param color integer
---@return boolean
local function place_germ(game, x, y, color)
  if game:get(x, y) then return false end
  local near = {}
  for _, step in ipairs { { 2, 0 }, { -2, 0 }, { 0, 2 }, { 0, -2 } } do
    near[game:get(x + step[1], y + step[2]) or "nothing"] = true
  end
  for back = 0, 2 do
    local germ = GERMS[(color - 1 - back) % 3 + 1]
    if not near[germ] then
      game:set(x, y, germ)
      return true
    end
  end
  return false
end

--- Fills a bottle with germs. Each takes the first cell that accepts it, starting from a random
--- one. The figures are for a bottle of 8 by 16, and scale for other sizes.
---@param game luamino.Game
---@param level integer
local function fill_bottle(game, level)
  local width, rows = game.width, math.min(highest_germ(level) * game.height // 16, game.height - 3)
  local germs = 4 * (math.min(level, 20) + 1)
  local left = math.max(1, germs * width * rows // (8 * highest_germ(level)))
  for _ = 1, left + 500 do -- a crowded bottle may have no room for the last few
    local color = left % 4 < 3 and left % 4 + 1 or ANY_COLOR[game:random(#ANY_COLOR)]
    local from = game:random(0, width * rows - 1)
    for cell = from, math.min(from + 127, width * rows - 1) do
      if place_germ(game, cell % width + 1, rows - cell // width, color) then
        left = left - 1
        break
      end
    end
    if left == 0 then return end
  end
end

---@param game luamino.Game
---@return integer
local function count_germs(game)
  local germs = 0
  for y = 1, game.height + game.hidden do
    for x = 1, game.width do
      if is_germ[game:get(x, y)] then germs = germs + 1 end
    end
  end
  game:show("Germs", germs)
  return germs
end

-- Bottles

local bottles_done, pieces_before, has_germs = 0, 0, nil
local deck, dealt = {}, 0
local min_level = 0 -- the lowest level that the first bottle is filled for

-- Fill the first bottle only now, so that the germs fit round what mods put in at the start.
pack:on("spawn", function(game)
  if has_germs then return end
  if count_germs(game) == 0 then fill_bottle(game, math.max(game.level, min_level)) end
  has_germs = count_germs(game) > 0
end, "germs")

pack:on("clear", count_germs, "germs")

pack:on("settle", function(game)
  if not has_germs or count_germs(game) > 0 then return end
  for y = 1, game.height + game.hidden do
    for x = 1, game.width do
      if game:get(x, y) ~= "garbage" then game:set(x, y, nil) end
    end
  end
  bottles_done, pieces_before, deck = bottles_done + 1, game.pieces, {}
  game:say "All cured"
  fill_bottle(game, game.start_level + bottles_done)
  has_germs = count_germs(game) > 0
end, "bottle")

function pack.level(game) return game.start_level + bottles_done end

-- A bottle repeats a sequence of 128 capsules, each a random step from its neighbour.
function pack.next_piece(game)
  if #deck == 0 then
    local at = 0
    for _ = 1, 128 do
      at = (at + game:random(0, 15)) % #NAMES
      table.insert(deck, 1, NAMES[at + 1])
    end
  end
  dealt = dealt % #deck + 1
  return deck[dealt]
end

-- Time

-- stylua: ignore
local ticks_per_row = luamino.steps {
  [15] = 40, [16] = 38, [17] = 36, [18] = 34, [19] = 32, [20] = 30, [21] = 28, [22] = 26, [23] = 24,
  [24] = 22, [25] = 20, [26] = 19, [27] = 18, [28] = 17, [29] = 16, [30] = 15, [31] = 14, [32] = 13,
  [33] = 12, [34] = 11, [35] = 10, [37] = 9, [39] = 8, [41] = 7, [43] = 6, [55] = 5, [60] = 4,
  [65] = 3, [70] = 2, [80] = 1,
}

-- A bottle's ninth capsule is a step faster, and so is every tenth after it.
function pack.speed(_, game)
  local steps = math.min((game.pieces - pieces_before + 2) // 10, 49)
  return game.tick_rate / ticks_per_row(pace.step + steps)
end

-- The console waits to redraw the rows from the capsule up, one per tick.
local redraw_ticks = 0

pack:on(
  "settle",
  function(game, lock)
    redraw_ticks = lock.lines > 0 and 0 or math.max(3, math.min(16, game.height + 1 - lock.y))
  end,
  "entry"
)

function pack.entry_ticks(_, game)
  local is_new_bottle = game.pieces == pieces_before
  return (is_new_bottle and 128 or redraw_ticks + 9) + pace.throw
end

-- Lines and chains

local shortest_line, germs_in_chain = 4, 0

-- If a mod has made the halves bigger, a single capsule must still not count as a line.
pack:on("spawn", function(game)
  shortest_line, germs_in_chain = 3 + math.ceil(math.sqrt(#game.piece.cells / 2)), 0
end, "chain")

---Lets capsules and loose halves fall by a row. Germs and garbage hang where they are.
---@param game luamino.Game
---@return boolean
local function fall(game)
  local loose = {}
  for _, group in ipairs(groups.find(game, "piece")) do
    local name = group[1].name
    if not is_germ[name] and name ~= "garbage" then loose[#loose + 1] = group end
  end
  return gravity.groups(game, loose, 1)
end

function pack.find_clear(game)
  match.trim(game, game.height)
  if fall(game) then return game:wait(16) end

  local cells, lines = {}, 0
  for _, axis in ipairs { 1, 2 } do
    ---@type luamino.Joins
    local function in_line(a, b)
      return a[axis] == b[axis] and color_of[a.name] ~= nil and color_of[a.name] == color_of[b.name]
    end
    for _, line in ipairs(groups.find(game, in_line)) do
      if #line >= shortest_line then
        table.move(line, 1, #line, #cells + 1, cells)
        lines = lines + 1
      end
    end
  end
  return match.clear(game, cells, lines)
end

-- Each germ that one capsule takes is worth twice the last, up to the sixth.
function pack.score(lock, game)
  local points = 0
  for _, cell in ipairs(lock.cleared) do
    if is_germ[game:get(cell[1], cell[2])] then
      points = points + pace.points * 2 ^ math.min(germs_in_chain, 5)
      germs_in_chain = germs_in_chain + 1
    end
  end
  if points > 0 then game:sound "germ" end
  return points
end

-- Matches

local MAX_HALVES = 4
local lines_in_chain = 0

---@param lines integer
---@return integer
local function halves_for(lines) return lines < 2 and 0 or math.min(lines, MAX_HALVES) end

---@param lock luamino.Lock
---@return integer
local function halves_added_by(lock)
  local before = lock.chain > 1 and lines_in_chain or 0
  lines_in_chain = before + lock.lines
  return halves_for(lines_in_chain) - halves_for(before)
end

-- Halves with no serial would join others of their colour, so each gets one that no capsule has.
local spare_serial = 1 << 30

---Drops halves from the top row, evenly spaced.
---@param halves integer
---@param game luamino.Game
local function drop_halves(halves, game)
  halves = math.min(halves, game.width)
  local step = game.width // halves
  local first = game:random(game.width - step * (halves - 1))
  for x = first, first + step * (halves - 1), step do
    -- Another attack may have put a half there just now.
    local y = game.height
    while select(2, game:get(x, y)) == game.ticks and game:get(x, y - 1) ~= "wall" do
      y = y - 1
    end
    if not game:get(x, y) then
      spare_serial = spare_serial + 1
      game:set(x, y, COLORS[game:random(#COLORS)], nil, spare_serial)
    end
  end
  game:clear() -- so that they fall, and may make lines
end

local function race_for_the_germs()
  -- The four germs of level 0 would be gone before anyone had attacked.
  min_level =
    luamino.option("bottle", { label = "Bottle of level", default = 5, min = 0, max = 20 })
  pack:on("clear", function(game)
    if has_germs and count_germs(game) == 0 then
      game:finish("won", "You cleared all the germs.")
    end
  end, "goal")
end

pack.versus = {
  attack = halves_added_by,
  garbage = drop_halves,
  cap = MAX_HALVES,
  clears_defer = false,
  level_seconds = false, -- as on the console, the speed goes by the capsules played
  prepare = race_for_the_germs,
}

pack.bot = {
  clears = {
    line = 4,
    falls = "pieces",
    fixed = { "yellow_germ", "red_germ", "blue_germ", "garbage" },
    beside = { "garbage" },
    hidden_rows = 0,
  },
}

-- Looks

pack.theme = {
  background = "#0f4a4a",
  well = "#061416",
  edge = "#9fe8e0",
  grid = false,
  accent = "#ffd23c",
  blocks = "pill",
  backdrop = "checks",
}

pack.sounds = { germ = "@1 l32 o6 e c g e >c16", lock = "@2 o3 l32 g c" }

pack.music = {
  tempo = 138,
  [[@1 v9 q5 l8
    o5 f r a f r d c4 | d f r g a4 r4 | b- r g b- r a g4 | e g r e c4 r4 |
    o5 f r a f r a >c4 | d c r <a f4 r4 | g b- a g e c d e | f4 c4 f4 r4 |
    o5 r d d f b-4 a g | r c c f a4 g f | r <b b >d g4 a b | >c4 <g4 e4 c4 |
    o5 r d d f b-4 >c d | c4 <a4 f4 r a | g d f b- a4 g4 | f2 r2]],
  [[@2 q5 l4
    o3 f a >c< a | d f a f | g b- >d< b- | c e g e | f a >c< a | d f a f | g b- c e | f c f r |
    o2 b- >d f d | f a >c< a | g b >d< b | c e g e | <b- >d f d | f a d f | g b- c e | f c f r]],
  "@6 v5 l8 [o3 c r o7 c r o3 c c o7 c r]16",
}

return pack

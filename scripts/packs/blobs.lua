-- The 1994 arcade game: pairs split and fall, four of a colour pop, and chains are everything.

local garbage = require "luamino.garbage"
local gravity = require "luamino.gravity"
local groups = require "luamino.groups"
local luamino = require "luamino"
local match = require "luamino.match"

local colors = luamino.option("colors", { label = "Colours", default = 4, min = 3, max = 5 })

local GROUP = 4
local NAMES = { "red", "green", "blue", "yellow", "purple" }
local TINTS = { "#ff5470", "#4fd66a", "#4a9dff", "#ffd447", "#bd70ff" }

-- Each colour is a kind of blob, which a picture places by its first letter.
local blocks, marks, is_blob = {}, {}, {}
for i = 1, colors do
  blocks[NAMES[i]], marks[i], is_blob[NAMES[i]] = { color = TINTS[i] }, NAMES[i]:sub(1, 1), true
end

-- The second blob of a pair turns about the first.
local SHEET = [[
  0    1    2    3
  .B.  ...  ...  ...
  .A.  .AB  .A.  BA.
  ...  ...  .B.  ...
]]

---@param well luamino.Well|luamino.Game
---@return integer
local function entry_column(well) return (well.width + 1) // 2 end

local pieces = {}
for _, a in ipairs(marks) do
  for _, b in ipairs(marks) do
    pieces[a .. b] = {
      color = "white",
      facings = match.facings(SHEET, a .. b),
      spawn = {
        x = function(well) return entry_column(well) - 1 end,
        y = function(well) return well.height - 1 end,
      },
    }
  end
end

-- A turn that blocks the second blob pushes the pair the other way.
local LEFT, UP, RIGHT = { { 0, 0 }, { -1, 0 } }, { { 0, 0 }, { 0, 1 } }, { { 0, 0 }, { 1, 0 } }

local pack = luamino.pack {
  name = "Blobs",
  about = "Four blobs of a colour that touch will pop. Stack them so that one pop sets off the "
    .. "next.",
  help = "Drop the pairs so that four blobs of a colour touch, and they pop. Those above fall, "
    .. "and if they pop too, that is a chain. Long chains score far more. You lose when a new "
    .. "pair has no room.",
  figures = { "chain", "score", "level", "time" },
  revision = 2,

  well = { width = 6, height = 12, hidden = 2 },
  blocks = blocks,
  pieces = pieces,
  -- stylua: ignore
  kicks = {
    ["0>1"] = LEFT, ["1>2"] = UP, ["0>3"] = RIGHT,
    ["2>1"] = LEFT, ["3>2"] = UP, ["2>3"] = RIGHT,
  },
  previews = 2,
  ghost = false,

  lock_ticks = 32,
  clear_ticks = 20 + 50, -- blobs bounce, and then pop
  entry_ticks = 20 + 12,
  drop_speed = false,
  soft_drop = { ticks = 2, locks = true },
  repeat_ticks = { delay = 8, period = 2, entry_charge = true },

  level = function(game) return game.start_level + game.lines // 20 end,
}

local ticks_per_row = luamino.steps { 32, 28, 24, 20, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2 }

function pack.speed(level, game) return game.tick_rate / ticks_per_row(level) end

-- A game repeats a sequence of 128 pairs. The first three use at most three colours.
local POOL = 256
local pool, dealt = {}, 0

function pack.next_piece(game)
  if #pool == 0 then
    for i = 1, POOL do
      pool[i] = marks[(i - 1) * colors // POOL + 1]
    end
    for i = 1, POOL do
      local other = game:random(i, i <= 6 and 3 * POOL // colors or POOL)
      pool[i], pool[other] = pool[other], pool[i]
    end
  end
  dealt = dealt % POOL + 2
  return pool[dealt - 1] .. pool[dealt]
end

pack:on(
  "start",
  function(game)
    game:mark("entry", { cells = { { entry_column(game), game.height } }, color = "#ff5470" })
  end,
  "entry"
)

-- Turning

local blob_side = 1 -- in cells; a mod may make it more
local wedged_at, rows_fallen = nil, 0

pack:on("spawn", function(game)
  blob_side, wedged_at, rows_fallen = math.ceil(math.sqrt(#game.piece.cells / 2)), nil, 0
end, "pair")

-- The first blob cannot be pushed into the top row.
function pack.find_kicks(turn, game)
  if turn.to == "2" and game.piece.y >= game.height then return { { 0, 0 } } end
end

-- Between two columns, a quick second press turns the pair over.
local TURNED_OVER = { ["0"] = { facing = "2", dy = 1 }, ["2"] = { facing = "0", dy = -1 } }

pack:on("blocked", function(game, blocked)
  local over = TURNED_OVER[game.piece.facing]
  if not over or blocked.action ~= "cw" and blocked.action ~= "ccw" then return end
  if wedged_at and game.ticks - wedged_at < 20 then
    game:place { facing = over.facing, y = game.piece.y + over.dy * blob_side, move = "turn" }
    wedged_at = nil
  else
    wedged_at = game.ticks
  end
end, "quick_turn")

-- Limit the landings, since turns can keep lifting a pair before a tick finds it resting.
local MAX_LANDINGS = 8
local lowest_row, landings = math.huge, 0

pack:on("spawn", function() lowest_row = math.huge end, "landings")

pack:on("land", function(game)
  local cells = game.piece.cells
  local row = cells[#cells][2]
  if row < lowest_row then
    lowest_row, landings = row, 0
  end
  landings = landings + 1
  if landings >= MAX_LANDINGS then game:lock() end
end, "landings")

-- Chains

--- Returns the groups that are large enough to pop. Blobs above the rim do not count.
---@param game luamino.Game
---@return luamino.Placed[][]
local function popping_groups(game)
  local rim, popping = game.height, {}
  ---@type luamino.Joins
  local function joins(a, b) return a.name == b.name and a[2] <= rim and b[2] <= rim end
  for _, group in ipairs(groups.find(game, joins)) do
    local is_large = #group >= GROUP * blob_side ^ 2
    if is_blob[group[1].name] and is_large then popping[#popping + 1] = group end
  end
  return popping
end

-- A blob that splits off gathers speed. After a pop, blobs fall at full speed.
local ticks_to_fall = luamino.steps { 10, 6, 6, 2, 4, 4, 2, 2, 4, 2 }

function pack.find_clear(game)
  if gravity.cells(game, 1) then
    rows_fallen = rows_fallen + 1
    return game:wait(ticks_to_fall(rows_fallen))
  end
  rows_fallen = math.huge
  match.trim(game, game.height + 1)

  local cells, popping = {}, popping_groups(game)
  for _, group in ipairs(popping) do
    table.move(group, 1, #group, #cells + 1, cells)
  end
  return match.clear(game, cells, #popping)
end

-- A mod may have left a block where the pair was before it split.
pack:on("settle", function(game) gravity.cells(game) end, "gravity")

local COLOR_BONUS = { 0, 3, 6, 12, 24 }
local ALL_CLEAR = 2100
-- stylua: ignore
local size_bonus = luamino.steps {
  [4] = 0, [5] = 2, [6] = 3, [7] = 4, [8] = 5, [9] = 6, [10] = 7, [11] = 10,
}

---@param chain integer
---@return integer
local function chain_power(chain) return chain <= 3 and 8 * (chain - 1) or 32 * (chain - 3) end

--- Returns the points for one link of a chain.
---@param popping luamino.Placed[][]
---@param chain integer
---@return number
local function link_points(popping, chain)
  local blobs, bonus, seen, color_count = 0, chain_power(chain), {}, 0
  for _, group in ipairs(popping) do
    local size, color = #group // blob_side ^ 2, group[1].name
    blobs, bonus = blobs + size, bonus + size_bonus(size)
    if not seen[color] then color_count = color_count + 1 end
    seen[color] = true
  end
  return 10 * blobs * math.max(1, math.min(bonus + (COLOR_BONUS[color_count] or 0), 999))
end

function pack.score(lock, game)
  local points = lock.chain == 1 and lock.soft_rows or 0
  if lock.lines > 0 then points = points + link_points(popping_groups(game), lock.chain) end
  return points + (lock.all_clear and ALL_CLEAR or 0)
end

-- Nuisance

local POINTS_PER_BLOB = 70
local points_spent = 0

--- Converts points to nuisance blobs. The remainder and an all-clear's points go towards the next
--- pop.
---@param lock luamino.Lock
---@param game luamino.Game
---@return integer
local function nuisance_for(lock, game)
  local points = game.score - points_spent - (lock.all_clear and ALL_CLEAR or 0)
  local blobs = math.max(0, points // POINTS_PER_BLOB)
  points_spent = points_spent + blobs * POINTS_PER_BLOB
  return blobs
end

---@param blobs integer
---@param game luamino.Game
local function drop_nuisance(blobs, game)
  garbage.scatter(game, blobs * blob_side * blob_side, game.height + 1)
  rows_fallen = 0
  game:clear() -- so that they are seen to fall
end

-- Without a sprite, nuisance blobs would be drawn melted together, as if they were a group.
local NUISANCE = [[
  ...######...
  ..########..
  .##99######.
  ##99########
  ##9#########
  ############
  ###11##11###
  ###11##11###
  ############
  .##########.
  ..########..
  ...######...
]]

pack.versus = {
  attack = nuisance_for,
  garbage = drop_nuisance,
  cap = 30,
  meter = 6 * 12,
  clears_defer = false,
  prepare = function() pack.blocks.garbage = { color = "#aab0c8", sprite = NUISANCE } end,
}

-- With this, the bot can see the chain that a stack would make.
pack.bot = {
  clears = { group = GROUP, beside = { "garbage" }, hidden_rows = 1, hidden_pop = false },
}

-- Looks

pack.theme = {
  background = "#ffd9a8",
  well = "#35204a",
  panel = "#fff3df",
  edge = "#c9703c",
  grid = false,
  accent = "#c23a62",
  blocks = "blob",
  backdrop = "dots",
}

-- Each link of a chain pops a note higher.
local POPS = { "c", "d", "e", "g", "a", ">c", ">e" }
pack.sounds = { clear = false, big_clear = false, lock = "@4 o3 l32 g >c" }
for link, note in ipairs(POPS) do
  pack.sounds["pop" .. link] = { "@4 o5 l24" .. note .. "> " .. note:sub(-1), "@6 v6 o6 c32" }
end

pack:on("clear", function(game, lock)
  game:sound("pop" .. math.min(lock.chain, #POPS))
  if lock.chain > 1 then game:say("Chain " .. lock.chain) end
  if lock.all_clear then game:say "All clear" end
end, "cheer")

pack.music = {
  tempo = 148,
  [[@0 v7 q4 l8
    o5 g r e g a g e c | d e r d c4 <a4 | >f r a f >c <a f a | g4 d4 g4 r4 |
    o5 g r e g >c <b a g | a e r a g4 e4 | f a g f e g d e | c4 g4 c4 r4 |
    o5 a4. f r a >c4 | <b4. g r d g4 | g e g b a4 e4 | a g e d c2 |
    o5 d f a f >d4 c <a | g >c <g e a4 g e | f d e f g4 b4 | >c2 r2]],
  [[@2 q4 l8
    o3 [c g]4 [<a> e]4 [f >c<]4 [g d]4 [c g]4 [<a> e]4 [f a]2 [g d]2 [c g]4
    [f >c<]4 [g d]4 [e b]4 [<a> e]4 [d a]4 [c g]4 [d a]2 [g d]2 c4 g4 c4 r4]],
  "@6 v4 l8 [o3 c o8 c o6 c o8 c]32",
}

return pack

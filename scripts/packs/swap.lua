-- A stack rises without a stop. Swap neighbours to line up three of a colour, and set off chains.
--
-- A block's tick is when it may next move or, if it is lit, when it goes. Its serial is the link of
-- the chain that it would make.

local cursor = require "luamino.cursor"
local garbage = require "luamino.garbage"
local luamino = require "luamino"
local stack = require "luamino.stack"

-- stylua: ignore
local COLORS = {
  { name = "red",    glyph = "♥", color = "#f2545b", lit = "#ffd9db" },
  { name = "yellow", glyph = "★", color = "#f5c431", lit = "#fff4c8" },
  { name = "green",  glyph = "●", color = "#43c46a", lit = "#d6f8df" },
  { name = "cyan",   glyph = "▲", color = "#35bfe6", lit = "#d4f4fd" },
  { name = "purple", glyph = "◆", color = "#a96cf5", lit = "#ebdcff" },
}

local LIT_TICKS, HOVER_TICKS, TICKS_PER_FALL = 42, 12, 3
local RAISE_TICKS, GRACE_TICKS, LEVEL_TICKS = 10, 120, 20 * 60
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local pack = luamino.pack {
  name = "Swap",
  about = "Swap blocks that are side by side to line up three of a colour, before the pile "
    .. "reaches the top.",
  help = "Drag a block sideways to line up three of a colour, across or up. Blocks that fall into "
    .. "a new line make a chain, which scores far more and stops the rise for a moment. Keep "
    .. "swapping while they clear. You lose if the pile stays at the top for two seconds.",
  revision = 1,

  falling = false,
  well = { width = 6, height = 12, hidden = 0 },
  areas = { raise = { width = 6, height = 1 } },
  keys = { { name = "hold", label = "Raise" } },
  figures = { "score", "chain", "level", "time" },
  level = function(game) return game.start_level + game.ticks // LEVEL_TICKS end,
  speed = function(level) return math.min(0.1 * 1.13 ^ level, 3) end,
  score = function(lock) return (10 + 20 * (lock.chain - 1)) * #lock.cleared * lock.lines end,

  theme = {
    background = "#2b1b52",
    edge = "#8f9cf0",
    accent = "#ffb3e0",
    grid = false,
    backdrop = "panes",
  },
  music = {
    tempo = 128,
    [[@1 v8 o5 l8 a r a >c e4 d c< | b r b >d< g4 r4 | f r f a >c4< b a | g+ a b >d< e4 r4 |
      a r a >c e4 g e | f e d c< b4 r4 | >c< b a f e4 g+ b | a2 r2]],
    "@2 v11 o3 l8 [<a> a]4 [<g> g]4 [<f> f]4 [<e> e]4 [<a> a]4 [<g> g]4 [<f> f]2 [<e> e]2 [<a> a]4",
    "@6 v6 l8 [o3 c o7 c o5 c o7 c]16",
  },
}
pack.blocks.garbage = { color = "#77708c", glyph = "×" }

local is_loose, is_lit = {}, {}
for _, it in ipairs(COLORS) do
  local lit = "lit_" .. it.name
  pack.blocks[it.name] = { color = it.color, glyph = it.glyph }
  pack.blocks[lit] = { color = it.lit, glyph = it.glyph, mark = it.name:sub(1, 1):upper() }
  is_loose[it.name], is_lit[lit] = true, true
end

-- How far the next row has come up, and the ticks for which the stack stays still or may be full.
local risen, still, grace = 0, 0, GRACE_TICKS
local next_row, is_calm, is_raising = {}, false, false
-- The cell of the block that the pointer drags.
---@type luamino.Cell?
local dragged

--- Returns whether a block of this colour at this cell would be one of three in a line.
---@type fun(get: (fun(x: integer, y: integer): string?), x: integer, y: integer, name: string?): boolean
local function lines_up(get, x, y, name)
  for _, step in ipairs { { 1, 0 }, { 0, 1 } } do
    local length = 1
    for way = -1, 1, 2 do
      for i = way, 2 * way, way do
        if get(x + i * step[1], y + i * step[2]) ~= name then break end
        length = length + 1
      end
    end
    if length >= 3 then return true end
  end
  return false
end

--- Chooses the row that comes next, with no line in it, and shows it under the stack.
---@param game luamino.Game
local function deal_row(game)
  next_row = {}
  local function get(x, y) return y == 0 and next_row[x] or (game:get(x, y)) end
  local cells = {}
  for x = 1, game.width do
    local name
    repeat
      name = COLORS[game:random(#COLORS)].name
    until not lines_up(get, x, 0, name)
    next_row[x], cells[name] = name, cells[name] or {}
    table.insert(cells[name], { x, 0 })
  end
  for _, it in ipairs(COLORS) do
    game:mark(it.name, { cells = cells[it.name] or {}, block = it.name, style = "ghost" })
  end
end

--- Swaps a cell with the one to its right, unless either has a block that cannot move.
---@type fun(game: luamino.Game, x: integer, y: integer): boolean
local function swap(game, x, y)
  local left, right = game:get(x, y), game:get(x + 1, y)
  if not (left or right) or left and not is_loose[left] or right and not is_loose[right] then
    return false
  end
  game:swap(x, y, x + 1, y)
  game:sound "turn"
  game:end_move()
  is_calm = false
  return true
end

local keys_cursor = cursor.new(pack, { label = "Swap", width = 2, press = swap })

---@param game luamino.Game
local function push_row(game)
  game:push_row(("."):rep(game.width))
  for x, name in ipairs(next_row) do
    game:set(x, 1, name)
  end
  deal_row(game)
  is_calm, dragged = false, dragged and { dragged[1], dragged[2] + 1 }
  keys_cursor.y = keys_cursor.y and keys_cursor.y + 1
  keys_cursor:update(game)
end

pack:on("start", function(game)
  deal_row(game)
  for _ = 1, stack.height(game) == 0 and game.height * 5 // 12 or 0 do
    push_row(game)
  end
  keys_cursor.y = math.max(1, stack.height(game) - 1)
  game:mark("raise", { area = "raise", cells = { { 1, 1 }, { 6, 1 } }, text = "Raise" })
end, "board")

--- Lets the blocks over a gap fall a row when that is due, and lights those that rest in a line.
--- Returns whether anything is still falling or lit.
---@param game luamino.Game
---@return boolean
local function settle_blocks(game)
  local resting, blocks, is_busy = {}, {}, false
  for x = 1, game.width do
    resting[x] = {}
    for y = 1, game.height do
      local name, tick, link = game:get(x, y)
      if is_lit[name] then
        resting[x][y], is_busy = name, true
        if tick <= game.ticks then game:clear() end
      elseif name and (y == 1 or resting[x][y - 1]) then
        resting[x][y] = name
        if is_loose[name] then blocks[#blocks + 1] = { x, y, name = name, link = link } end
      elseif name then
        is_busy = true
        local is_due = game.ticks % TICKS_PER_FALL == 0 and tick <= game.ticks
        if is_due and not game:get(x, y - 1) then game:swap(x, y, x, y - 1) end
      end
    end
  end

  local function get(x, y) return resting[x] and resting[x][y] end
  local matched, link = {}, 1
  for _, block in ipairs(blocks) do
    if lines_up(get, block[1], block[2], block.name) then
      matched[#matched + 1], link = block, math.max(link, block.link or 1)
    elseif block.link and not is_lit[get(block[1], block[2] - 1)] then
      game:set(block[1], block[2], block.name) -- it has landed, and made no chain
    end
  end
  for _, block in ipairs(matched) do
    game:set(block[1], block[2], "lit_" .. block.name, game.ticks + LIT_TICKS, link)
  end
  if matched[1] then game:sound "hold" end
  return is_busy or #matched > 0
end

function pack.find_clear(game)
  local cells, chain = {}, 1
  for y = 1, game.height do
    for x = 1, game.width do
      local name, tick, link = game:get(x, y)
      if is_lit[name] and tick <= game.ticks then
        cells[#cells + 1], chain = { x, y }, math.max(chain, link or 1)
      end
    end
  end
  return cells[1] and { cells = cells, chain = chain, lines = math.max(1, #cells - 2) } or nil
end

--- Turns a block of garbage, and all that touch it, into colours that may carry a chain on.
---@type fun(game: luamino.Game, x: integer, y: integer, link: integer)
local function crack(game, x, y, link)
  if game:get(x, y) ~= "garbage" then return end
  game:set(x, y, COLORS[game:random(#COLORS)].name, game.ticks + HOVER_TICKS, link)
  for _, side in ipairs(SIDES) do
    crack(game, x + side[1], y + side[2], link)
  end
end

pack:on("clear", function(game, lock)
  local link = math.min(lock.chain + 1, 1000)
  for _, cell in ipairs(lock.cleared) do
    for _, side in ipairs(SIDES) do
      crack(game, cell[1] + side[1], cell[2] + side[2], link)
    end
    for y = cell[2] + 1, game.height do
      local name = game:get(cell[1], y)
      if not name or is_lit[name] then break end
      game:set(cell[1], y, name, game.ticks + HOVER_TICKS, link)
    end
  end
  still = math.max(still, 30 * (lock.lines - 1) + 60 * (lock.chain - 1))
  if lock.chain == 1 and lock.lines > 1 then game:cheer { text = #lock.cleared .. " at once" } end
end, "chain")

-- Garbage enters as the game settles, and a mod may change the well at any time.
pack:on("settle", function() is_calm = false end, "rise")

pack:on("tick", function(game)
  is_calm = is_calm or not settle_blocks(game)
  if not is_calm then return end
  if game.ticks % 30 == 0 then game:clear() end
  local is_full = stack.count(game, game.height) > 0
  -- Raising by hand stops short of the top, so that it never loses the game.
  local is_pushed = (is_raising or game:held "hold") and stack.height(game) < game.height - 2
  if still > 0 and not is_pushed then
    still = still - 1
  elseif is_full then
    if grace % 30 == 0 then game:sound "warning" end
    grace = grace - 1
    if grace == 0 then game:finish("lost", "The stack stayed at the top.") end
  else
    local pace = is_pushed and 1 / RAISE_TICKS or pack.speed(game.level, game) / game.tick_rate
    risen, still, grace = risen + pace, 0, GRACE_TICKS
    if risen >= 1 then
      risen = 0
      push_row(game)
    end
    -- The walls warn of the top only while `rise` is above 0.
    game:change { rise = math.max(risen, 0.001) }
  end
end, "rise")

pack:on("pointer", function(game, at)
  is_raising = at.area == "raise" and (at.phase == "press" or at.phase == "drag" and is_raising)
  if at.phase ~= "drag" then
    local is_on_a_block = at.phase == "press"
      and at.area == "well"
      and is_loose[game:get(at.x, at.y)]
    dragged = is_on_a_block and { at.x, at.y } or nil
  end
  while dragged and at.area == "well" and at.x ~= dragged[1] do
    local x, y, way = dragged[1], dragged[2], at.x > dragged[1] and 1 or -1
    if not is_loose[game:get(x, y)] or not swap(game, math.min(x, x + way), y) then break end
    -- A block that is dragged over a gap falls into it.
    dragged = game:get(x + way, y - 1) and { x + way, y } or nil
  end
end, "drag")

pack:on("tick", function(game)
  if dragged and not is_loose[game:get(dragged[1], dragged[2])] then dragged = nil end
  game:mark("dragged", dragged and { cells = { dragged } })
end, "drag")

pack.versus = {
  attack = function(lock)
    return (lock.lines > 1 and lock.lines + 1 or 0) + (lock.chain > 1 and 6 or 0)
  end,
  garbage = function(amount, game) garbage.scatter(game, amount, game.height) end,
  cap = 12,
  meter = 36,
}

-- The drags that line a block up, drop it into a gap, or put it over or under its own colour.
function pack.find_moves(game)
  if stack.height(game) <= game.height // 3 then
    return { "+hold tick*" .. RAISE_TICKS .. " -hold" }
  end
  local moves, setups = { "tick*10" }, {}
  for y = 1, game.height do
    for x = 1, game.width do
      local name = game:get(x, y)
      for way = -1, is_loose[name] and 1 or -2, 2 do
        for to = x + way, way < 0 and 1 or game.width, way do
          local other = game:get(to, y)
          if other == name or other and not is_loose[other] then break end
          local function get(at_x, at_y)
            return not (at_y == y and at_x == to - way) and game:get(at_x, at_y) or nil
          end
          local move = ("press:well:%d:%d drag:well:%d:%d release"):format(x, y, to, y)
          if not get(to, y - 1) or lines_up(get, to, y, name) then
            moves[#moves + 1] = move
            break
          elseif get(to, y - 1) == name or get(to, y + 1) == name then
            setups[#setups + 1] = move
          end
        end
      end
    end
  end
  return #moves > 1 and moves or table.move(setups, 1, #setups, 2, moves)
end

pack.bot = {}
for _, goal in ipairs { "survive", "score", "attack" } do
  pack.bot[goal] = { blocks = 0, towers = -6, bumps = -12, upper_quarter = -300, pairs_up = 30 }
end

return pack

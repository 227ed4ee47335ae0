-- You always get the worst possible piece, with no warning of what comes next.

local figures = require "luamino.figures"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"

-- Ties between equally bad pieces go by this order, and then by name.
local WORST_FIRST = { "S", "Z", "O", "I", "L", "J", "T" }

-- A position costs 100 instructions to search, so this is a fifth of what a tick may use.
local MAX_POSITIONS = 40000

---@param pack luamino.Pack
---@return integer
local function positions(pack)
  local facings = 0
  for _, piece in pairs(pack.pieces) do
    for _ in pairs(luamino.expand(piece, pack).facings) do
      facings = facings + 1
    end
  end
  return facings * pack.well.width * (pack.well.height + 2)
end

--- Returns the lowest that the stack can be after this piece locks and its rows clear.
---@param game luamino.Game
---@param name string
---@param counts integer[] the blocks in each row of the stack
---@return number
local function best_height(game, name, counts)
  local best, width = math.huge, game.width
  for _, placement in ipairs(game:placements(name)) do
    local added, top, cleared = {}, #counts, 0
    for _, cell in ipairs(placement.cells) do
      local y = cell[2]
      added[y], top = (added[y] or 0) + 1, math.max(top, y)
      if (counts[y] or 0) + added[y] == width then cleared = cleared + 1 end
    end
    best = math.min(best, top - cleared)
  end
  return best
end

---@param game luamino.Game
---@param names string[]
---@return string
local function worst_of(game, names)
  local counts, worst, highest = {}, names[1], -1 ---@type integer[], string, number
  for y = 1, stack.height(game) do
    counts[y] = stack.count(game, y)
  end
  for _, name in ipairs(names) do
    local height = best_height(game, name, counts)
    if height > highest then
      worst, highest = name, height
    end
  end
  return worst
end

---@param pack luamino.Pack
---@return string[]
local function worst_first(pack)
  local names, is_listed = {}, {}
  for _, name in ipairs(WORST_FIRST) do
    if pack.pieces[name] then table.insert(names, name) end
    is_listed[name] = true
  end
  for name in pairs(pack.pieces) do
    if not is_listed[name] then table.insert(names, name) end
  end
  return names
end

---@param pack luamino.Pack
return function(pack)
  needs.rows(pack)
  needs.free_play(pack)
  if positions(pack) > MAX_POSITIONS then
    luamino.unfit "it would take too long to try so many pieces in so big a well"
  end
  pack.revision = 1
  pack.help = pack.help .. " You are always dealt the worst piece, so clear what lines you can."
  figures.lead(pack, "lines")
  pack.rank = "lines"
  pack.previews, pack.hold = 0, false
  luamino.allow "never_dealt"

  -- If another mod restores the previews, one search serves all the pieces that are dealt at once.
  local worst, searched_at
  function pack.next_piece(game)
    local now = game.ticks .. " " .. game.pieces
    if now ~= searched_at then
      worst, searched_at = worst_of(game, worst_first(pack)), now
    end
    return worst
  end
end

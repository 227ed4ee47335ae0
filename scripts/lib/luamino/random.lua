-- Dealers. Each function returns a `next_piece` for a pack. A dealer reads the pieces from the
-- game, so it still works after a mod has changed them.

local argument = require "luamino.core.argument"

local random = {}

---@alias luamino.Dealer fun(game: luamino.Game): string

---@param list string[]
---@param name string
---@return boolean
local function contains(list, name)
  for _, other in ipairs(list) do
    if other == name then return true end
  end
  return false
end

--- Deals each piece with equal chance.
---@return luamino.Dealer
function random.uniform()
  local names
  return function(game)
    names = names or game.piece_names
    return names[math.random(#names)]
  end
end

---Deals every piece once, in a random order, and starts again.
---@param copies? integer how many of each piece are in the bag; 1 if absent
---@return luamino.Dealer
function random.bag(copies)
  if copies and (tonumber(copies) or 0) < 1 then
    argument.fail("random.bag", "to be called as `random.bag()`, or with 1 or more copies", copies)
  end
  local bag, left = {}, 0
  return function(game)
    if #bag == 0 then
      local names = game.piece_names
      for _ = 1, copies or 1 do
        table.move(names, 1, #names, #bag + 1, bag)
      end
    end
    if left == 0 then left = #bag end
    local drawn = math.random(left)
    bag[drawn], bag[left] = bag[left], bag[drawn]
    left = left - 1
    return bag[left + 1]
  end
end

---@class (exact) luamino.HistorySettings
---@field history string[] the pieces that count as dealt at the start; so many are remembered
---@field tries integer how many draws are made before a recent piece is accepted
---@field first? string[] the pieces that may come first

--- Draws again, a few times, if it draws a recently dealt piece.
---@param settings luamino.HistorySettings
---@return luamino.Dealer
function random.history(settings)
  argument.table(settings, "random.history", 'settings such as { history = { "Z" }, tries = 4 }')
  argument.indexable(settings.history, "random.history", "`history` to be a list of names")
  local draw, first = random.uniform(), settings.first
  local recent = table.move(settings.history, 1, #settings.history, 1, {})

  ---@param game luamino.Game
  ---@return string?
  local function draw_first(game)
    local allowed = {}
    for _, name in ipairs(game.piece_names) do
      if contains(first or {}, name) then allowed[#allowed + 1] = name end
    end
    first = nil
    return #allowed > 0 and allowed[math.random(#allowed)] or nil
  end

  return function(game)
    local name = first and draw_first(game)
    if not name then
      if not tonumber(settings.tries) then
        argument.fail("random.history", "`tries` to be a number", settings.tries)
      end
      name = draw(game)
      for _ = 2, settings.tries do
        if not contains(recent, name) then break end
        name = draw(game)
      end
    end
    table.insert(recent, name)
    table.remove(recent, 1)
    return name
  end
end

--- Rolls a die with one face for each piece and a blank one. On the blank, or on the previous
--- piece, it rolls once more without the blank.
---@return luamino.Dealer
function random.reroll()
  local names, last
  return function(game)
    names = names or game.piece_names
    local name = names[math.random(#names + 1)]
    if name == nil or name == last then name = names[math.random(#names)] end
    last = name
    return name
  end
end

--- Restricts one of this module's dealers to some pieces. A name that is listed twice counts twice.
---@param names string[]
---@param dealer? luamino.Dealer `random.uniform()` if absent
---@return luamino.Dealer
function random.among(names, dealer)
  if type(names) ~= "table" or #names == 0 then
    argument.fail("random.among", 'a list of names such as { "I", "O" }', names)
  end
  dealer = dealer or random.uniform()
  if type(dealer) ~= "function" then
    argument.fail("random.among", "a dealer such as `random.bag()`", dealer)
  end
  local narrowed
  return function(game)
    if not narrowed then
      for _, name in ipairs(names) do
        argument.among(name, game.piece_names, "random.among: there is no piece `%s`")
      end
      narrowed = setmetatable({ piece_names = names }, { __index = game })
    end
    return dealer(narrowed)
  end
end

---Draws each piece in proportion to its weight. The table is read at each deal, so it may change.
---@param weights table<string, number> 1 for a piece that is absent
---@return luamino.Dealer
function random.weighted(weights)
  argument.table(weights, "random.weighted", "weights by name, such as { I = 2, S = 0.5 }")
  local names
  return function(game)
    if not names then
      for name in pairs(weights) do
        argument.among(name, game.piece_names, "random.weighted: there is no piece `%s`")
      end
      names = game.piece_names
    end
    local total, drawn = 0, nil
    for _, name in ipairs(names) do
      local weight = weights[name] or 1
      if type(weight) ~= "number" or not (weight >= 0 and weight < math.huge) then
        argument.fail("random.weighted", ("the weight of `%s` to be 0 or more"):format(name), weight)
      end
      total = total + weight
      if weight > 0 and math.random() * total < weight then drawn = name end
    end
    return drawn or error("random.weighted: every piece has a weight of 0", 0)
  end
end

return random

-- Lets the blocks in the well fall. Each function returns whether any moved.

local argument = require "luamino.core.argument"

local gravity = {}

---@param game luamino.Game
---@param rows any
---@param caller string
---@return integer
local function max_fall(game, rows, caller)
  argument.game(game, caller)
  return rows == nil and game.height + game.hidden or argument.whole(rows, caller, "the rows", 1)
end

--- Lets every block fall independently.
---@param game luamino.Game
---@param rows? integer how far at most; all the way if absent
---@return boolean
function gravity.cells(game, rows)
  local max, moved = max_fall(game, rows, "gravity.cells"), false
  for x = 1, game.width do
    local top = 0
    for y = 1, game.height + game.hidden do
      if game:get(x, y) then
        top = math.max(top + 1, y - max)
        if top < y then
          game:swap(x, y, x, top)
          moved = true
        end
      end
    end
  end
  return moved
end

--- Moves whole columns to the left, to close up those whose bottom cell is empty.
---@param game luamino.Game
---@return boolean
function gravity.columns(game)
  argument.game(game, "gravity.columns")
  local last, moved = 0, false
  for x = 1, game.width do
    if game:get(x, 1) then
      last = last + 1
      for y = 1, last < x and game.height + game.hidden or 0 do
        game:swap(x, y, last, y)
        moved = true
      end
    end
  end
  return moved
end

--- Returns how far each group can fall, given that the groups under it fall too.
---@param game luamino.Game
---@param groups luamino.Placed[][]
---@param max integer
---@return integer[]
local function falls_of(game, groups, max)
  local owners, falls, supports = {}, {}, {}
  for i, group in ipairs(groups) do
    if type(group) ~= "table" or type(group[1]) == "number" then
      argument.fail("gravity.groups", "a list of groups, each a list of blocks", group)
    end
    for _, block in ipairs(group) do
      owners[block[2] * 100 + block[1]] = i
    end
  end
  for i, group in ipairs(groups) do
    falls[i] = max
    for _, block in ipairs(group) do
      local x, y = block[1], block[2] - 1
      while not game:get(x, y) do
        y = y - 1
      end
      local gap, under = block[2] - 1 - y, owners[y * 100 + x]
      if not under then
        falls[i] = math.min(falls[i], gap)
      elseif under ~= i then
        supports[#supports + 1] = { over = i, under = under, gap = gap }
      end
    end
  end

  repeat
    local is_settled = true
    for _, support in ipairs(supports) do
      local room = falls[support.under] + support.gap
      if room < falls[support.over] then
        falls[support.over], is_settled = room, false
      end
    end
  until is_settled
  return falls
end

--- Lets each group fall as a unit, and updates its blocks' coordinates. A block that is in no group
--- stays where it is.
---@param game luamino.Game
---@param groups luamino.Placed[][] all or some of what `groups.find` gave
---@param rows? integer how far at most; all the way if absent
---@return boolean
function gravity.groups(game, groups, rows)
  local max, falling = max_fall(game, rows, "gravity.groups"), {}
  argument.table(groups, "gravity.groups", "the groups that `groups.find` gave")
  for i, fall in ipairs(falls_of(game, groups, max)) do
    for _, block in ipairs(fall > 0 and groups[i] or {}) do
      game:set(block[1], block[2], nil)
      block[2] = block[2] - fall
      falling[#falling + 1] = block
    end
  end
  for _, block in ipairs(falling) do
    game:set(block[1], block[2], block.name, block.tick, block.serial)
  end
  return #falling > 0
end

return gravity

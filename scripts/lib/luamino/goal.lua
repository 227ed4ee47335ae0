-- A number of lines to clear, for a mod that ends the game there.

local needs = require "luamino.needs"

local goal = {}

--- Returns a listener that shows the lines left, draws the finish line, and wins the game at the
--- goal.
---@param pack luamino.Pack
---@param lines integer
---@return fun(game: luamino.Game)
function goal.lines(pack, lines)
  local has_line, drawn = needs.has_rows(pack), nil
  return function(game)
    local left = math.max(0, lines - game.lines)
    game:show("Left", left)
    if has_line and left ~= drawn then
      drawn = left
      local cells = {}
      for x = 1, left > 0 and left <= game.height and game.width or 0 do
        cells[x] = { x, left }
      end
      game:mark("goal", cells[1] and { cells = cells, color = "yellow", style = "line" } or nil)
    end
    if left == 0 then game:finish("won", "You cleared all the lines.") end
  end
end

return goal

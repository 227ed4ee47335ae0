-- Score all that you can in 150 lines, from the level that you choose.

local figures = require "luamino.figures"
local goal = require "luamino.goal"
local luamino = require "luamino"

local lines = luamino.option("goal", { label = "Lines", default = 150, min = 1, max = 1000 })

---@param pack luamino.Pack
return function(pack)
  pack.revision = 1
  pack.help = pack.help
    .. (" The game is won at %d lines, so score all that you can by then."):format(lines)
  figures.lead(pack, "score")
  pack.rank = "score"
  local count_down = goal.lines(pack, lines)
  -- Another mod may add lines at any time.
  for _, event in ipairs { "start", "spawn", "clear", "settle", "tick" } do
    pack:on(event, function(game)
      game:gauge("Marathon", math.min(game.lines, lines), lines)
      count_down(game)
    end, "marathon")
  end
end

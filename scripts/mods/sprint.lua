-- Clear a set number of lines as fast as you can.

local figures = require "luamino.figures"
local goal = require "luamino.goal"
local luamino = require "luamino"

local lines = luamino.option("goal", { label = "Lines", default = 40, min = 1, max = 1000 })

---@param pack luamino.Pack
return function(pack)
  pack.revision = 2
  pack.help = pack.help .. (" Clear %d lines as fast as you can."):format(lines)
  figures.lead(pack, "Left", "time")
  pack.rank = "time"
  local count_down = goal.lines(pack, lines)
  -- Another mod may add lines at any time.
  for _, event in ipairs { "spawn", "clear", "settle", "tick" } do
    pack:on(event, count_down, "sprint")
  end
end

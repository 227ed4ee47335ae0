-- Score all that you can before the time runs out.

local figures = require "luamino.figures"
local luamino = require "luamino"

local seconds = luamino.option("seconds", { label = "Seconds", default = 120, min = 1, max = 3600 })

---@param game luamino.Game
local function count_down(game)
  local left = math.max(0, math.ceil(seconds - game.ticks / game.tick_rate))
  game:show("Time left", ("%d:%02d"):format(left // 60, left % 60))
  if left == 0 then game:finish("time up", ("Your %d seconds are over."):format(seconds)) end
end

---@param pack luamino.Pack
return function(pack)
  pack.revision = 1
  pack.help = pack.help .. (" Score all that you can in %d seconds."):format(seconds)
  figures.lead(pack, "score", "Time left")
  pack.rank = "score"
  pack:on("start", count_down, "ultra")
  pack:on("tick", count_down, "ultra")
end

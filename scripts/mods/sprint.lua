-- Clear a set number of lines as fast as you can.

local figures = require "luamino.figures"
local goal = require "luamino.goal"
local luamino = require "luamino"

local lines = luamino.option("goal", { label = "Lines", default = 40, min = 1, max = 1000 })

--- Holds the speed at the start level's. A pack may also speed up by pieces or by time, so the
--- speed at which the first piece falls is a ceiling too.
---@param pack luamino.Pack
local function keep_steady(pack)
  local speed, ceiling = pack.speed, nil
  function pack.speed(_, game)
    local now = speed(game.start_level, game)
    if not ceiling and now > 0 then ceiling = now end
    return math.min(now, ceiling or now)
  end
end

---@param pack luamino.Pack
return function(pack)
  pack.revision = 3
  pack.help = pack.help .. (" Clear %d lines as fast as you can."):format(lines)
  figures.lead(pack, "Left", "time")
  pack.rank = "time"
  if pack.falling and luamino.option("steady", { label = "Steady speed", default = false }) then
    keep_steady(pack)
  end
  local count_down = goal.lines(pack, lines)
  -- Another mod may add lines at any time.
  for _, event in ipairs { "spawn", "clear", "settle", "tick" } do
    pack:on(event, count_down, "sprint")
  end
end

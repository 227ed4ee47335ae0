-- Blocks vanish soon after they land. Remember where you put them.

local luamino = require "luamino"

local fade = luamino.option("fade", { label = "Seconds in sight", default = 1, min = 0, max = 60 })

---@param pack luamino.Pack
return function(pack)
  if not next(pack.pieces) then luamino.unfit "it needs a game in which you place pieces" end
  pack.revision = 1
  pack.help = pack.help .. " Blocks vanish soon after they are placed, so remember where they are."
  pack.fade_ticks = math.floor(fade * pack.tick_rate)
  function pack.ghost() return false end -- it would give the stack away
end

-- A mod of my own.

local luamino = require "luamino"

-- An option shows in the menu, where the player sets it.
local bonus = luamino.option("bonus", { label = "Bonus a line", default = 10, min = 0, max = 1000 })

-- A mod is a function that changes whichever pack it is given.
---@param pack luamino.Pack
return function(pack)
  pack:on("clear", function(game, lock)
    game:add_score(bonus * lock.lines)
    game:say("+" .. bonus * lock.lines)
  end)
end

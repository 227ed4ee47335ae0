-- After a clear, loose groups of blocks fall, and may clear again.

local gravity = require "luamino.gravity"
local groups = require "luamino.groups"
local needs = require "luamino.needs"

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  pack.revision = 1
  table.insert(pack.figures, "chain")
  pack.help = pack.help .. " After a clear, loose blocks fall, and may clear again."

  pack:on("clear", function(game) gravity.groups(game, groups.find(game)) end, "cascade")

  -- Each link of a chain waits long enough to be seen.
  local clear_ticks = pack.clear_ticks
  function pack.clear_ticks(level, game)
    return math.max(clear_ticks(level, game), game.tick_rate / 4)
  end
end

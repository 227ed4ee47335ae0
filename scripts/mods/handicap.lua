-- Evens out a match: a player can start on grey rows, or attack more weakly.

local garbage = require "luamino.garbage"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"

local rows = luamino.option("handicap", {
  label = "Rows at the start",
  default = 0,
  min = 0,
  max = 15,
  each_seat = true,
})
local share = luamino.option(
  "share",
  { label = "Attack, %", default = 100, min = 0, max = 400, each_seat = true }
)

local FREE_ROWS = 4

---@param pack luamino.Pack
return function(pack)
  needs.garbage(pack)
  pack.revision = 1
  pack.help = pack.help
    .. " A player may start on grey rows, and may attack more strongly or more weakly."

  local put, scale = garbage.putter(pack), garbage.scaler()

  pack:on("start", function(game)
    local room = game.height - FREE_ROWS - stack.height(game)
    put(game, math.max(0, math.min(rows, room)))
  end, "handicap")

  garbage.before_sending(pack, function(message) message.amount = scale(message.amount, share) end)
end

-- Grey rows rise from below, a little sooner each time.

local figures = require "luamino.figures"
local garbage = require "luamino.garbage"
local luamino = require "luamino"
local needs = require "luamino.needs"

local interval =
  luamino.option("interval", { label = "Seconds to a row", default = 10, min = 1, max = 60 })

local INTERVAL_FACTOR = 0.98
local MIN_SECONDS = 1

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  pack.revision = 1
  pack.help = pack.help .. " Grey rows rise from below, a little sooner each time."
  figures.lead(pack, "score", "Rises in")

  local next_row = garbage.rows(pack)
  ---@type number, number
  local gap, due = interval, interval

  pack:on("start", function(game) game:show("Rises in", interval) end, "survival")
  pack:on("tick", function(game)
    local now = game.ticks / game.tick_rate
    if now >= due then
      game:push_row(next_row(game))
      game:sound "warning"
      gap = math.max(MIN_SECONDS, gap * INTERVAL_FACTOR)
      due = due + gap
    end
    game:show("Rises in", math.ceil(due - now))
  end, "survival")
end

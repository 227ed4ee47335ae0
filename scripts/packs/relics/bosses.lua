-- The rules of every third round. Each is a relic that is held for that round alone.

local deck = require "deck"

--- Pushes in a row of garbage with one gap.
---@param game luamino.Game
local function push_garbage(game)
  local gap = math.random(game.width)
  game:push_row(("#"):rep(gap - 1) .. "." .. ("#"):rep(game.width - gap))
end

-- stylua: ignore
---@type relics.Relic[]
return {
  { name = "Fog", text = "Blocks fade four seconds after they land.",
    round = function(run, game) run.rules.fade_ticks = 4 * game.tick_rate end },
  { name = "Gale", text = "Pieces fall five times as fast.",
    round = function(run) run.speed = 5 * run.speed end },
  { name = "Blinkers", text = "There is no hold, and only one piece is in view.",
    round = function(run) run.rules.hold, run.rules.previews = false, 1 end },
  { name = "Tide", text = "A grey row rises after every sixth piece.",
    settle = function(run, game) if run.placed % 6 == 0 then push_garbage(game) end end },
  { name = "Rubble", text = "The round starts on six grey rows.",
    round = function(_, game)
      for _ = 1, math.min(6, game.height // 3) do push_garbage(game) end
    end },
  { name = "Drought", text = "Each I is dealt as a T.",
    deal = function(name) return (name:gsub("^I%f[%A]", "T")) end },
  { name = "Thorns", text = "Every seventh piece is a Cross.",
    deal = function(_, run) return run.dealt % 7 == 0 and "Cross" end },
  { name = "Tarnish", text = "Gilded pieces are dealt plain.",
    deal = function(name) return (deck.shape_of(name)) end },
  { name = "Miser", text = "A single scores nothing.",
    score = function(clear) return clear.lines == 1 and { times = 0 } end },
  { name = "Leveller", text = "Four rows at once score ×0.6.",
    score = function(clear) return clear.lines >= 4 and { times = 0.6 } end },
  { name = "Toll", text = "Each clear costs 1 gold.",
    score = function(_, run) return run.gold > 0 and { gold = -1 } end },
  { name = "Curfew", text = "The round has 5 pieces fewer.",
    round = function(run) run.pieces = run.pieces - 5 end },
}

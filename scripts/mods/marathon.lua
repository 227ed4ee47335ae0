-- Score all that you can in 150 lines, from the level that you choose.

local figures = require "luamino.figures"
local goal = require "luamino.goal"
local luamino = require "luamino"
local theme = require "luamino.theme"

local lines = luamino.option("goal", { label = "Lines", default = 150, min = 1, max = 1000 })

--- How far each level turns the theme's hues, in degrees. A blue would turn muddy near 180.
local TURNS = { 0, -50, 50, -80, 95, -30, 130, 30 }
--- Some packs count a level for every piece, and their colours would flicker.
local MIN_LINES_PER_LEVEL = 10
local PLAIN_BACKGROUND = "#101430"

--- Returns a listener that turns the theme's hues as the level rises.
---@param pack luamino.Pack
---@return fun(game: luamino.Game)
local function follow_level(pack)
  local shown
  return function(game)
    local gained = math.min(game.level - game.start_level, game.lines // MIN_LINES_PER_LEVEL)
    if gained == shown then return end
    shown = gained
    local degrees = TURNS[gained % #TURNS + 1]
    theme.restyle(pack, game, "marathon", function(look)
      if degrees == 0 then return end
      look.background = look.background or PLAIN_BACKGROUND
      theme.turn_hues(look, degrees)
    end)
  end
end

---@param pack luamino.Pack
return function(pack)
  pack.revision = 1
  pack.help = pack.help
    .. (" The game is won at %d lines, so score all that you can by then."):format(lines)
  figures.lead(pack, "score")
  pack.rank = "score"
  local count_down, recolor = goal.lines(pack, lines), follow_level(pack)
  -- Another mod may add lines at any time.
  for _, event in ipairs { "start", "spawn", "clear", "settle", "tick" } do
    pack:on(event, function(game)
      game:gauge("Marathon", math.min(game.lines, lines), lines)
      recolor(game)
      count_down(game)
    end, "marathon")
  end
end

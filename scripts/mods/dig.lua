-- Start on a heap of grey rows, and clear them all as fast as you can.

local figures = require "luamino.figures"
local garbage = require "luamino.garbage"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"

local depth = luamino.option("depth", { label = "Rows to dig", default = 9, min = 1, max = 1000 })

local MAX_SHOWN = 10

---@param game luamino.Game
---@return integer
local function garbage_rows(game)
  local rows = 0
  for y = 1, game.height + game.hidden do
    if stack.count(game, y, "garbage") > 0 then rows = rows + 1 end
  end
  return rows
end

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  needs.free_play(pack)
  pack.revision = 2
  pack.help = pack.help .. " Clear all the grey rows as fast as you can."
  figures.lead(pack, "To dig", "time")
  pack.rank = "time"

  local next_row, buried = garbage.rows(pack), depth

  ---@param game luamino.Game
  local function top_up(game)
    local room = math.max(1, (game.height - 4) * 2 // 3) -- leaves enough of the well to play in
    local showing = garbage_rows(game)
    while buried > 0 and showing < math.min(MAX_SHOWN, room) do
      game:push_row(next_row(game))
      buried, showing = buried - 1, showing + 1
    end
    game:show("To dig", showing + buried)
    if showing == 0 then game:finish("won", "You dug to the bottom.") end
  end

  -- Another mod may change the well at any time.
  for _, event in ipairs { "start", "settle", "tick" } do
    pack:on(event, top_up, "dig")
  end
end

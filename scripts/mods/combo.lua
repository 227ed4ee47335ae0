-- Fill a narrow gap between two walls, and clear a row with every piece.

local figures = require "luamino.figures"
local luamino = require "luamino"
local needs = require "luamino.needs"

local strict = luamino.option("strict", { label = "One miss ends the game", default = false })

local GAP, HEADROOM = 4, 4

-- Three blocks start in the gap, so that each piece can fill a row and leave three again.
-- stylua: ignore
local SEEDS = {
  { {1, 1}, {2, 1}, {3, 1} }, { {2, 1}, {3, 1}, {4, 1} },
  { {1, 1}, {2, 1}, {1, 2} }, { {3, 1}, {4, 1}, {4, 2} },
  { {1, 1}, {1, 2}, {2, 2} }, { {4, 1}, {3, 2}, {4, 2} },
}

---@param game luamino.Game
---@return integer
local function left_wall(game) return (game.width - GAP) // 2 end

---@param game luamino.Game
local function build_walls(game)
  local left = left_wall(game)
  for y = 1, game.height - HEADROOM do
    for x = 1, game.width do
      if (x <= left or x > left + GAP) and not game:get(x, y) then game:set(x, y, "brick") end
    end
  end
end

---@param pack luamino.Pack
return function(pack)
  needs.seven(pack)
  needs.free_play(pack)
  needs.well(pack, GAP, 2 * HEADROOM)
  pack.revision = 1
  pack.help = pack.help .. " Clear a row with every piece, for as long as you can."
  figures.lead(pack, "In a row", "Best")
  pack.rank = { "combo", "score" }
  pack.blocks.brick = { color = "#566080", mark = "B" }

  local run, best, lines_seen = 0, 0, 0

  ---@param game luamino.Game
  local function show(game)
    game:show("In a row", run)
    game:show("Best", best)
    game:record("combo", best)
  end

  pack:on("start", function(game)
    build_walls(game)
    for _, cell in ipairs(SEEDS[game:random(#SEEDS)]) do
      game:set(left_wall(game) + cell[1], cell[2], "brick")
    end
    show(game)
  end, "combo")

  pack:on("settle", function(game)
    local has_cleared = game.lines > lines_seen
    if strict and run > 0 and not has_cleared then
      game:finish("combo broken", "A piece cleared nothing.")
    end
    run, lines_seen = has_cleared and run + 1 or 0, game.lines
    best = math.max(best, run)
    build_walls(game)
    show(game)
  end, "combo")

  -- Another mod may take rows at any time.
  pack:on("tick", function(game)
    local has_sunk = game.width > GAP and not game:get(game.width, game.height - HEADROOM)
    if has_sunk then build_walls(game) end
  end, "combo")
end

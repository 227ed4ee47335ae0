-- Now and then a block turns into a bomb. Clear the blocks next to it to set it off.

local luamino = require "luamino"
local needs = require "luamino.needs"

local every =
  luamino.option("every", { label = "Pieces to a bomb", default = 6, min = 1, max = 50 })

local BLAST_RADIUS = 2

---Calls `visit` on each block within `radius` steps of a cell.
---@param game luamino.Game
---@param cell luamino.Cell
---@param radius integer
---@param visit fun(x: integer, y: integer, name: string)
local function around(game, cell, radius, visit)
  for dy = -radius, radius do
    for dx = math.abs(dy) - radius, radius - math.abs(dy) do
      local name = game:get(cell[1] + dx, cell[2] + dy)
      if name and name ~= "wall" then visit(cell[1] + dx, cell[2] + dy, name) end
    end
  end
end

--- Returns the cells that a clear empties, with those that its bombs blow up in a chain reaction.
---@param game luamino.Game
---@param clear luamino.Clear
---@return luamino.Cell[]
local function with_blasts(game, clear)
  local bombs, lit, cells = {}, {}, {}

  ---@param x integer
  ---@param y integer
  ---@param name string
  local function light(x, y, name)
    if name == "bomb" and not lit[y * 100 + x] then
      lit[y * 100 + x] = true
      bombs[#bombs + 1] = { x, y }
    end
  end

  for _, y in ipairs(clear.rows or {}) do
    for x = 1, game.width do
      around(game, { x, y }, 1, light)
    end
  end
  for _, cell in ipairs(clear.cells or {}) do
    cells[#cells + 1] = cell
    around(game, cell, 1, light)
  end
  for _, bomb in ipairs(bombs) do -- the list grows as this goes
    around(game, bomb, BLAST_RADIUS, function(x, y, name)
      cells[#cells + 1] = { x, y }
      light(x, y, name)
    end)
  end
  if #bombs > 0 then game:sound "blast" end
  return cells
end

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  pack.revision = 1
  pack.help = pack.help
    .. " Now and then a block turns into a bomb. Clear the blocks next to it to set it off."
  pack.blocks.bomb = { color = "black", mark = "*" }

  local since_last = 0
  pack:on("lock", function(game, lock)
    since_last = since_last + 1
    if since_last >= every and lock.lines == 0 then
      local cell = lock.cells[game:random(#lock.cells)]
      game:set(cell[1], cell[2], "bomb")
      since_last = 0
    end
  end, "bombs")

  local find_clear = pack.find_clear
  function pack.find_clear(game)
    local clear = find_clear(game)
    return clear and { rows = clear.rows, lines = clear.lines, cells = with_blasts(game, clear) }
  end
end

-- The rotation of the 1989 portable game: no kicks, and a lean to the left.

local edits = require "luamino.core.edits"
local luamino = require "luamino"

local handheld = {}

---A piece enters with a free row between it and the rim.
---@return luamino.Spawn
local function second_row()
  return { y = function(well) return well.height - 2 end }
end

--- Returns the seven pieces, in the guideline's colours, since the original has only shades and
--- patterns.
---@return table<string, luamino.Piece>
function handheld.pieces()
  -- stylua: ignore
  return edits.watch_pieces {
    I = { color = "cyan", spawn = second_row(), facings = luamino.facings [[
      0     R     2     L
      ....  .#..  ....  .#..
      ....  .#..  ....  .#..
      ####  .#..  ####  .#..
      ....  .#..  ....  .#..
    ]] },
    J = { color = "blue", spawn = second_row(), shape = "...\n###\n..#" },
    L = { color = "orange", spawn = second_row(), shape = "...\n###\n#.." },
    O = { color = "yellow", spawn = second_row(), shape = "##\n##" },
    S = { color = "green", spawn = second_row(), facings = luamino.facings [[
      0    R    2    L
      ...  #..  ...  #..
      .##  ##.  .##  ##.
      ##.  .#.  ##.  .#.
    ]] },
    T = { color = "purple", spawn = second_row(), shape = "...\n###\n.#." },
    Z = { color = "red", spawn = second_row(), facings = luamino.facings [[
      0    R    2    L
      ...  .#.  ...  .#.
      ##.  ##.  ##.  ##.
      .##  #..  .##  #..
    ]] },
  }
end

return handheld

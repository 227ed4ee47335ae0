-- The rotation of the 1989 console game: no kicks, and a lean to the right.

local edits = require "luamino.core.edits"
local luamino = require "luamino"

local console = {}

---@return luamino.Spawn
local function right_of_centre()
  return { x = function(well) return well.width // 2 end }
end

--- Returns the seven pieces, in the original three colours. Every pivot is in its picture's second
--- row.
---@return table<string, luamino.Piece>
function console.pieces()
  -- stylua: ignore
  return edits.watch_pieces {
    I = { color = "white", facings = luamino.facings [[
      0     R     2     L
      ....  ..#.  ....  ..#.
      ....  ..#.  ....  ..#.
      ####  ..#.  ####  ..#.
      ....  ..#.  ....  ..#.
    ]] },
    J = { color = "blue", spawn = right_of_centre(), shape = "...\n###\n..#" },
    L = { color = "red", spawn = right_of_centre(), shape = "...\n###\n#.." },
    O = { color = "white", shape = "##\n##" },
    S = { color = "blue", spawn = right_of_centre(), facings = luamino.facings [[
      0    R    2    L
      ...  .#.  ...  .#.
      .##  .##  .##  .##
      ##.  ..#  ##.  ..#
    ]] },
    T = { color = "white", spawn = right_of_centre(), shape = "...\n###\n.#." },
    Z = { color = "red", spawn = right_of_centre(), facings = luamino.facings [[
      0    R    2    L
      ...  ..#  ...  ..#
      ##.  .##  ##.  .##
      .##  .#.  .##  .#.
    ]] },
  }
end

return console

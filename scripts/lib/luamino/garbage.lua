-- Rows of garbage, for `game:push_row`.

local transform = require "luamino.transform"

local garbage = {}

---@param pack luamino.Pack
---@return integer
local function narrowest_piece(pack)
  local narrowest = math.maxinteger
  for _, piece in pairs(pack.pieces) do
    narrowest = math.min(narrowest, transform.measure(piece, pack).narrowest)
    if narrowest == 1 then break end
  end
  return narrowest
end

---Makes a function that gives a new row each time. A row has one gap, just wide enough for some
---piece of the pack, and never in the same place twice running.
---@param pack luamino.Pack
---@return fun(game: luamino.Game): string
function garbage.rows(pack)
  local gap, last
  return function(game)
    -- Measured late, since a later mod may yet change the pieces.
    gap = gap or math.min(narrowest_piece(pack), game.width - 1)
    local places = game.width // gap
    last = last and places > 1 and (last + game:random(places - 1)) % places
      or game:random(0, places - 1)
    return ("#"):rep(last * gap) .. ("."):rep(gap) .. ("#"):rep(game.width - (last + 1) * gap)
  end
end

return garbage

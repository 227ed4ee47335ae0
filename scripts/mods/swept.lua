-- A piece cannot turn past a block that is in its way, as in Classic.

local needs = require "luamino.needs"

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  pack.revision = 1
  pack.help = pack.help .. " A piece cannot turn past a block that is in its way."
  pack.forbidden = "swept"
  for _, piece in pairs(pack.pieces) do
    piece.forbidden = nil
  end
end

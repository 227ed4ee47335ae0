-- Every block of every piece is twice as wide and twice as high.

local luamino = require "luamino"
local needs = require "luamino.needs"
local transform = require "luamino.transform"

local MAX_PICTURE_SIDE = 16
local MAX_HIDDEN_ROWS = 28
local MIN_PIECES_HIGH = 3

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  needs.free_play(pack)
  pack.revision = 1
  pack.help = pack.help .. " Every block is twice the size."

  local well, thickest = pack.well, 0
  for name, piece in pairs(pack.pieces) do
    local size = transform.measure(piece, pack)
    if 2 * size.side <= MAX_PICTURE_SIDE then
      pack.pieces[name] = transform.scale(piece, 2, pack)
      -- A well that is too small for the piece grows.
      well.width = math.max(well.width, 2 * size.widest)
      well.height = math.max(well.height, 4 * size.side)
      thickest = math.max(thickest, 2 * size.narrowest)
    end
  end
  if well.height < MIN_PIECES_HIGH * thickest then
    luamino.unfit "it needs a well that is three big pieces high"
  end
  well.hidden = math.min(2 * well.hidden, MAX_HIDDEN_ROWS)
end

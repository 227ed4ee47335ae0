-- What a mod may need of a pack. Each refuses, with `luamino.unfit`, a pack that lacks it.

local luamino = require "luamino"
local picture = require "luamino.core.picture"

local needs = {}

local SEVEN = { "I", "J", "L", "O", "S", "T", "Z" }

---@param piece luamino.Piece
---@param pack luamino.Pack
---@return { mark: string }[]
local function blocks_of(piece, pack)
  local written = luamino.expand(piece, pack)
  return picture.read(written.facings[written.spawn.facing].shape, "a piece").blocks
end

---Whether full rows clear. Since any mod may wrap `find_clear`, a pack with one of its own fails
---only if all its pieces are made of further blocks, as those of a game of matching colours are.
---@param pack luamino.Pack
---@return boolean
function needs.has_rows(pack)
  if pack.find_clear == luamino.pack({ name = "", pieces = {} }).find_clear then return true end
  local is_further = {}
  for name, block in pairs(pack.blocks) do
    is_further[block.mark or name:match(utf8.charpattern)] = true
  end
  for _, piece in pairs(pack.pieces) do
    for _, block in ipairs(blocks_of(piece, pack)) do
      if not is_further[block.mark] then return true end
    end
  end
  return false
end

---Full rows must clear.
---@param pack luamino.Pack
function needs.rows(pack)
  if not needs.has_rows(pack) then luamino.unfit "it needs a game in which full rows clear" end
end

---The pieces must include I, J, L, O, S, T and Z, of four blocks each, and full rows must clear.
---@param pack luamino.Pack
function needs.seven(pack)
  for _, name in ipairs(SEVEN) do
    local piece = pack.pieces[name]
    if not piece or #blocks_of(piece, pack) ~= 4 then
      luamino.unfit "it needs the seven pieces of four blocks"
    end
  end
  needs.rows(pack)
end

---The well must be at least this big.
---@param pack luamino.Pack
---@param width integer
---@param height integer
function needs.well(pack, width, height)
  if pack.well.width < width or pack.well.height < height then
    luamino.unfit(("it needs a well of at least %dx%d"):format(width, height))
  end
end

return needs

-- A mod's requirements of a pack. Each check calls `luamino.unfit` if the pack fails it.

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

--- Returns whether full rows clear. Any mod may wrap `find_clear`, so a custom one counts as not
--- clearing rows only if all the pieces are made of declared blocks, as in a colour-matching game.
---@param pack luamino.Pack
---@return boolean
function needs.has_rows(pack)
  if not pack.falling then return false end
  if pack.find_clear == luamino.pack({ name = "", pieces = {} }).find_clear then return true end
  local is_declared = {}
  for name, block in pairs(pack.blocks) do
    is_declared[block.mark or name:match(utf8.charpattern)] = true
  end
  for _, piece in pairs(pack.pieces) do
    for _, block in ipairs(blocks_of(piece, pack)) do
      if not is_declared[block.mark] then return true end
    end
  end
  return false
end

--- Requires that pieces fall.
---@param pack luamino.Pack
function needs.falling(pack)
  if not pack.falling then luamino.unfit "it needs pieces that fall" end
end

--- Requires that pieces fall, and that full rows clear.
---@param pack luamino.Pack
function needs.rows(pack)
  needs.falling(pack)
  if not needs.has_rows(pack) then luamino.unfit "it needs a game in which full rows clear" end
end

--- Requires the pieces I, J, L, O, S, T and Z, of four blocks each, and that full rows clear.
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

--- Requires a well of at least this size.
---@param pack luamino.Pack
---@param width integer
---@param height integer
function needs.well(pack, width, height)
  if pack.well.width < width or pack.well.height < height then
    luamino.unfit(("it needs a well of at least %dx%d"):format(width, height))
  end
end

--- Requires a game that can take garbage: one in which pieces fall, or that has garbage of its own.
---@param pack luamino.Pack
function needs.garbage(pack)
  if not pack.falling and not (pack.versus and pack.versus.garbage) then
    luamino.unfit "it needs pieces that fall, or a pack with garbage of its own"
  end
end

--- The dealers of the packs whose boards and pieces are made for each other.
---@type table<function, boolean>
local is_set_queue = {}

--- Declares that a pack's `next_piece` must stay, as in a puzzle or a game with a deck.
---@param pack luamino.Pack
function needs.declare_set_pieces(pack) is_set_queue[pack.next_piece] = true end

--- Requires a game that can still be played with another board or other pieces.
---@param pack luamino.Pack
function needs.free_play(pack)
  if is_set_queue[pack.next_piece] then
    luamino.unfit "it needs a game that does not set its own board and pieces"
  end
end

--- By pack, why it is for one player only, and whether it is for a match.
---@type table<table, string>, table<table, boolean>
local why_solo, has_opponents = {}, {}

--- Requires a game that is not a match, whether `versus` comes before this mod or after it.
---@param pack luamino.Pack
---@param reason string such as `"zen could make a match endless"`
function needs.solo(pack, reason)
  why_solo[pack] = reason
  if has_opponents[pack] or pack.match.bots and #pack.match.bots > 0 then luamino.unfit(reason) end
end

--- Requires that no other mod needs a solo game.
---@param pack luamino.Pack
function needs.opponents(pack)
  has_opponents[pack] = true
  if why_solo[pack] then luamino.unfit(why_solo[pack]) end
end

return needs

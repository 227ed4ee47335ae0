-- The pieces turn as they do in another game, which you choose.

local luamino = require "luamino"
local needs = require "luamino.needs"
local transform = require "luamino.transform"

-- stylua: ignore
local SYSTEMS = {
  "srs", "srs-plus", "srs-x", "ars", "ars-ti", "console", "handheld", "sega", "dtet", "c2", "asc",
  "birs",
}
local chosen = luamino.option("system", { label = "System", default = "srs", choices = SYSTEMS })
local system = require("luamino." .. chosen:gsub("-", "_"))

local NEEDS = "it needs the seven pieces"
local HEADROOM = 2 -- blocks above the rim, for a turn on entry

--- Returns a key for a facing's shape that ignores its position, and the empty rows under its
--- blocks.
---@param facing luamino.Facing
---@return string shape_key, integer empty_rows
local function shape_key(facing)
  local blocks, y, first, lowest = {}, 0, nil, 0
  for row in facing.shape:gsub("[^.%s][\128-\191]*", "#"):gmatch "%S+" do -- a byte for each mark
    y = y + 1
    for x in row:gmatch "()#" do
      first, lowest = first or { x, y }, y
      blocks[#blocks + 1] = (x - first[1]) .. "," .. (y - first[2])
    end
  end
  return table.concat(blocks, " "), y - lowest
end

--- Returns the system's `piece` scaled to match the pack's `own`, which may be big. Returns nothing
--- if their shapes differ.
---@param own luamino.Piece
---@param piece luamino.Piece
---@param pack luamino.Pack
---@return luamino.Piece? piece, integer? size
local function sized_as(own, piece, pack)
  local written = luamino.expand(own, pack)
  local wanted = shape_key(written.facings[written.spawn.facing])
  for size = 1, 2 do
    local sized = size == 1 and piece or transform.scale(piece, size, pack)
    for _, facing in pairs(luamino.expand(sized, pack).facings) do
      if shape_key(facing) == wanted then return sized, size end
    end
  end
end

--- Infers from the pack's T whether pieces can flip, and whether they enter above the rim and so
--- drop a row at once.
---@param pack luamino.Pack
---@return { drop: integer, flips: boolean }
local function entry_style(pack)
  local piece = luamino.expand(pack.pieces.T, pack)
  local facing = piece.facings[piece.spawn.facing]
  local is_above = piece.spawn.y + select(2, shape_key(facing)) > pack.well.height
  return { drop = is_above and 1 or 0, flips = facing.flip ~= nil }
end

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  pack.revision = 1
  pack.help = pack.help .. " The pieces turn as they do in another game."
  for name in ("IJLOSTZ"):gmatch "." do
    if not pack.pieces[name] then luamino.unfit(NEEDS .. ", and there is no " .. name) end
  end

  local before = entry_style(pack)
  for name, piece in pairs(system.pieces { flips = before.flips }) do
    piece.kicks = piece.kicks or { { 0, 0 } }
    local own = pack.pieces[name]
    local new, size = sized_as(own, piece, pack)
    if not new then return luamino.unfit(NEEDS .. ", and its " .. name .. " is another shape") end
    own.shape, own.facings, own.spawn = new.shape, new.facings, new.spawn
    own.kicks, own.forbidden = new.kicks, false
    pack.well.hidden = math.max(pack.well.hidden, HEADROOM * size)
  end
  pack.spawn_drop = math.max(0, pack.spawn_drop - before.drop) + entry_style(pack).drop

  -- Remove whatever an earlier system installed.
  pack:off "rotation"
  pack.find_kicks = luamino.pack({ name = "Plain", pieces = {} }).find_kicks
  if system.install then system.install(pack) end
end

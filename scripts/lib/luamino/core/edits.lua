-- Follows what a script does to a pack that it was given: which picture of a piece is the later,
-- and what it takes away.

local host = select(2, ...) --[[@as luamino.Host]]

local edits = {}

local QUARTERS = { ["0"] = true, R = true, ["2"] = true, L = true }

--- By piece, the `facings` that it had as it was given a `shape`, or the other way round.
---@type table<table, any>
local replaced = {}

--- By piece, the names of all the facings that it has had.
---@type table<table, table<string, boolean>>
local facings_so_far = {}

local PIECE = {
  __newindex = function(piece, key, value)
    if key == "shape" then replaced[piece] = piece.facings end
    if key == "facings" then replaced[piece] = piece.shape end
    rawset(piece, key, value)
  end,
}

--- Returns a piece's `shape` and `facings`, less the one that is known to have been given first.
---@param piece table
---@return any shape, any facings
function edits.form(piece)
  local shape, facings, old = piece.shape, piece.facings, replaced[piece]
  if shape == nil or facings == nil or old == nil then return shape, facings end
  if old == facings or type(old) == "string" and old ~= shape then return shape, nil end
  return nil, facings
end

--- Returns whether a piece once had this facing, so that naming it is no mistake.
---@param piece table
---@param name any
---@return boolean
function edits.had_facing(piece, name)
  local names = facings_so_far[piece]
  return names ~= nil and names[name] ~= nil
end

---@param piece any
local function watch_piece(piece)
  if type(piece) ~= "table" then return end
  if getmetatable(piece) == nil then setmetatable(piece, PIECE) end
  if replaced[piece] then
    piece.shape, piece.facings = edits.form(piece)
  end
  if piece.spawn or piece.kicks then
    local names = facings_so_far[piece] or {}
    for name in pairs(type(piece.facings) == "table" and piece.facings or QUARTERS) do
      names[tostring(name)] = true
    end
    facings_so_far[piece] = names
  end
end

---@param owner any
---@param noun "piece"|"block"|"area"
local function watch_entries(owner, noun)
  if type(owner) ~= "table" or getmetatable(owner) ~= nil then return end
  setmetatable(owner, {
    __newindex = function(_, name, value)
      if value == nil then host.note_missing(noun, name, owner) end
      if noun == "piece" then watch_piece(value) end
      rawset(owner, name, value)
    end,
  })
end

--- Starts to follow the edits of these pieces, and returns them.
---@param pieces table<string, luamino.Piece>
---@return table<string, luamino.Piece>
function edits.watch_pieces(pieces)
  for _, piece in pairs(pieces) do
    watch_piece(piece)
  end
  watch_entries(pieces, "piece")
  return pieces
end

--- Lists the names of a pack's pieces, each followed by its pictures.
---@param pack table
---@return any[]
local function list_pictures(pack)
  local list = {}
  for name, piece in pairs(type(pack.pieces) == "table" and pack.pieces or {}) do
    piece = type(piece) == "table" and piece or {}
    list[#list + 1] = name
    list[#list + 1] = piece.shape
    for _, facing in pairs(type(piece.facings) == "table" and piece.facings or {}) do
      list[#list + 1] = type(facing) == "table" and facing.shape or nil
    end
  end
  return list
end

--- By pack from `luamino.extend`, what it came with.
---@type table<table, { about: any, pictures: any[] }>
local inherited = {}

--- Notes a pack's description, which is dropped if its pieces are changed and it is not.
---@param pack luamino.Pack
---@return luamino.Pack
function edits.inherit(pack)
  inherited[pack] = pack.about and { about = pack.about, pictures = list_pictures(pack) } or nil
  return pack
end

--- Acts on the edits to a pack so far, and follows those to come.
---@param pack table
function edits.settle(pack)
  if type(pack.pieces) == "table" then edits.watch_pieces(pack.pieces) end
  watch_entries(pack.blocks, "block")
  watch_entries(pack.areas, "area")

  local old = inherited[pack]
  inherited[pack] = nil
  if not old or old.about ~= pack.about then return end
  local pictures = list_pictures(pack)
  for i = 1, math.max(#pictures, #old.pictures) do
    if pictures[i] ~= old.pictures[i] then pack.about = nil end
  end
end

--- By pack, the fields of `versus` that the mod of that name goes by.
---@type table<table, table[]>
local versus_as_read = {}

--- Notes that the mod `versus` has read `pack.versus`. It reads only `meter` and `clears_defer`
--- later, and from this same table.
---@param pack luamino.Pack
---@param own luamino.Versus
function edits.close_versus(pack, own)
  local copy = {}
  for name, value in pairs(own) do
    copy[name] = value
  end
  versus_as_read[pack] = { copy, own }
end

--- Warns of each field of `pack.versus` that was set too late.
---@param pack table
function edits.check_versus(pack)
  local read = versus_as_read[pack]
  if not read or type(pack.versus) ~= "table" then return end
  for name, value in pairs(pack.versus) do
    local used = read[(name == "meter" or name == "clears_defer") and 2 or 1][name]
    if value ~= used and name ~= "outgoing" and not tostring(name):find "^_" then
      local message = "versus.%s: it is set after the mod `versus` has read it, and so is ignored"
      host.warn("ignored_write", message:format(name), "put this script before `versus`")
    end
  end
end

return edits

-- Expands a piece's short forms. It checks only what it has to read, and copies the rest for the
-- host to check.

local host = select(2, ...) --[[@as luamino.Host]]
local edits = require "luamino.core.edits"
local fail = require("luamino.core.argument").fail
local picture = require "luamino.core.picture"
local sweep = require "luamino.core.sweep"

local TURNS = { "cw", "ccw", "flip" }
local QUARTERS = { "0", "R", "2", "L" }

local expand = {}

---@param source any
---@param path string
---@return table
local function copy(source, path)
  if type(source) ~= "table" then fail(path, "a table", source) end
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

--- Converts a facing's name to a string. Names such as `0` and `2` may be written as numbers.
---@param name any
---@return any
local function as_name(name)
  local whole = type(name) == "number" and math.tointeger(name)
  return whole and tostring(whole) or name
end

---@param offsets any
---@param path string
---@return luamino.Offset[]
local function copy_offsets(offsets, path)
  if type(offsets) ~= "table" or #offsets == 0 then
    fail(path, "a list of offsets such as { {0, 0} }", offsets)
  end
  local result = {}
  for i, offset in ipairs(offsets) do
    if
      type(offset) ~= "table"
      or #offset ~= 2
      or type(offset[1]) ~= "number"
      or type(offset[2]) ~= "number"
    then
      fail(("%s[%d]"):format(path, i), "an offset such as {1, 0}", offset)
    end
    result[i] = { offset[1], offset[2] }
  end
  return result
end

---@param name string
---@param facings table<string, table>
---@param piece table
---@return boolean
local function is_unknown(name, facings, piece)
  return not facings[name] and not edits.had_facing(piece, name)
end

---@param kicks any
---@param path string
---@param facings table<string, table>? the facings that its keys may name, if they are known
---@param piece table its keys may also name the facings that this has lost
---@return boolean
local function is_keyed(kicks, path, facings, piece)
  if type(kicks) ~= "table" then
    fail(path, 'a list of offsets, or lists keyed as ["0>R"]', kicks)
  end
  if kicks[1] ~= nil then return false end
  for key in pairs(kicks) do
    local from, to = tostring(key):match "^(.*[^%s-])>(%S.*)$"
    if not from then fail(path, 'keys such as "0>R"', key) end
    local unknown = facings
      and (is_unknown(from, facings, piece) and from or is_unknown(to, facings, piece) and to)
    if facings and unknown then
      local names = {}
      for name in pairs(facings) do
        names[#names + 1] = name
      end
      host.unknown(("%s: there is no facing `%s`"):format(path, unknown), unknown, names)
    end
  end
  return true
end

---@param text any
---@param path string
---@return luamino.Picture
local function read_shape(text, path)
  local shape = picture.read(text, path)
  if #shape.blocks == 0 then error(path .. ": the picture has no block", 0) end
  return shape
end

---@param piece table
---@param path string
---@return table<string, table> facings, table<string, luamino.Picture> shapes
local function read_facings(piece, path)
  if piece.shape == nil and piece.facings == nil then
    error(path .. ': a piece needs a `shape`, such as "##", or its `facings`', 0)
  elseif piece.shape ~= nil and piece.facings ~= nil then
    error(path .. ": it has both a `shape` and `facings`; remove one, or set that to nil", 0)
  end
  local facings, shapes = {}, {}
  if piece.shape ~= nil then
    local shape = picture.squared(read_shape(piece.shape, path .. ".shape"))
    for i, name in ipairs(QUARTERS) do
      facings[name] =
        { shape = picture.write(shape), cw = QUARTERS[i % 4 + 1], ccw = QUARTERS[(i + 2) % 4 + 1] }
      shapes[name], shape = shape, picture.turned(shape)
    end
    return facings, shapes
  end
  for key, facing in pairs(copy(piece.facings, path .. ".facings")) do
    local name = tostring(key)
    local facing_path = ("%s.facings.%s"):format(path, name)
    facings[name] = copy(facing, facing_path)
    shapes[name] = read_shape(facing.shape, facing_path .. ".shape")
  end
  if next(facings) == nil then error(path .. ".facings: a piece needs at least one facing", 0) end
  return facings, shapes
end

--- A cache of each piece's name, so that a big pack is searched only once.
---@type table<any, any>
local seen_as = {}

--- Returns a piece's path for error messages, such as `pieces.T`.
---@param piece any
---@param pack luamino.Pack
---@return string
local function path_of(piece, pack)
  if type(piece) ~= "table" or type(pack.pieces) ~= "table" then return "the piece" end
  if pack.pieces[seen_as[piece]] ~= piece then
    for name, other in pairs(pack.pieces) do
      if type(other) == "table" then seen_as[other] = name end
    end
  end
  return seen_as[piece] and ("pieces.%s"):format(seen_as[piece]) or "the piece"
end

--- Returns a copy of a piece with its facings expanded, and each turn as a table with its kicks.
--- Its sweeps and its entry place are not yet worked out.
---@param piece any
---@param pack luamino.Pack
---@param caller string what an error in the arguments is put down to
---@return table piece, table<string, luamino.Picture> shapes
function expand.turns(piece, pack, caller)
  if type(piece) ~= "table" then fail(caller, "a piece, such as `pack.pieces.T`", piece) end
  if type(pack) ~= "table" then fail(caller, "the pack after the piece", pack) end
  local path = path_of(piece, pack)
  local result = copy(piece, path)
  result.shape, result.facings = edits.form(piece)
  local has_shape, facings, shapes = result.shape ~= nil, read_facings(result, path)
  result.facings, result.shape, result.kicks = facings, nil, nil

  local own = piece.kicks ~= nil
  local kicks = own and piece.kicks or pack.kicks or { { 0, 0 } }
  local kicks_path = own and path .. ".kicks" or "kicks"
  local keyed = is_keyed(kicks, kicks_path, own and facings or nil, piece)
  if keyed and has_shape then
    for i, name in ipairs(QUARTERS) do
      local opposite = QUARTERS[(i + 1) % 4 + 1]
      facings[name].flip = kicks[name .. ">" .. opposite] and opposite
    end
  end

  for name, facing in pairs(facings) do
    for _, way in ipairs(TURNS) do
      local written, turn_path = facing[way], ("%s.facings.%s.%s"):format(path, name, way)
      local turn = written
          and (type(written) == "table" and copy(written, turn_path) or { to = written })
        or nil
      if turn then
        turn.to = as_name(turn.to)
        local key = ("%s>%s"):format(name, turn.to)
        if turn.kicks ~= nil then
          turn.kicks = copy_offsets(turn.kicks, turn_path .. ".kicks")
        elseif keyed then
          turn.kicks =
            copy_offsets(kicks[key] or { { 0, 0 } }, ('%s["%s"]'):format(kicks_path, key))
        else
          turn.kicks = copy_offsets(kicks, kicks_path)
        end
      end
      facing[way] = turn
    end
  end

  result.spawn = copy(piece.spawn or {}, path .. ".spawn")
  local entry = as_name(result.spawn.facing)
  if not facings[entry] and edits.had_facing(piece, entry) then entry = nil end
  result.spawn.facing = entry or facings["0"] and "0" or next(facings)
  return result, shapes
end

---@param piece table
---@param shapes table<string, luamino.Picture>
---@param by_default boolean
local function add_sweeps(piece, shapes, by_default)
  for name, facing in pairs(piece.facings) do
    for _, way in ipairs(TURNS) do
      local turn = facing[way]
      if
        turn
        and shapes[turn.to]
        and (turn.forbidden == "swept" or turn.forbidden == nil and by_default)
      then
        local from, to = shapes[name].blocks, shapes[turn.to].blocks
        turn.forbidden = way == "cw" and sweep(from, to) or way == "ccw" and sweep(to, from) or {}
      end
    end
  end
end

---@param spawn table
---@param shape luamino.Picture
---@param well luamino.Well
local function place(spawn, shape, well)
  local left, bottom, right, top = picture.bounds(shape.blocks)
  local defaults = {
    x = (well.width - (right - left + 1)) // 2 + 1 - (left - 1),
    y = math.max(well.height - top, 1 - bottom) + 1,
  }
  for axis, default in pairs(defaults) do
    if type(spawn[axis]) == "function" then
      spawn[axis] = spawn[axis](well)
    elseif spawn[axis] == nil then
      spawn[axis] = default
    end
  end
end

---@param piece luamino.Piece
---@param pack luamino.Pack
---@return luamino.WrittenPiece
function expand.piece(piece, pack)
  local result, shapes = expand.turns(piece, pack, "luamino.expand")
  local forbidden = piece.forbidden
  if forbidden == nil then forbidden = pack.forbidden end
  if forbidden and forbidden ~= "swept" then
    fail(
      piece.forbidden and path_of(piece, pack) .. ".forbidden" or "forbidden",
      '"swept" or false',
      forbidden
    )
  end
  add_sweeps(result, shapes, forbidden == "swept")
  if type(result.spawn.facing) == "function" then
    result.spawn.facing = as_name(result.spawn.facing(pack.well))
  end
  local entering = shapes[result.spawn.facing]
  if entering then place(result.spawn, entering, pack.well) end
  return result
end

return expand

-- Checks the library's arguments. The host reports each error at the caller's line.

local host = select(2, ...) --[[@as luamino.Host]]

local argument = {}

---@param path string
---@param expected string
---@param found any
function argument.fail(path, expected, found)
  local kind = type(found)
  local shown = kind == "string" and ('"%.40s"'):format(found)
    or kind == "table" and getmetatable(found) == false and "the game"
    or (kind == "table" or kind == "function") and "a " .. kind
    or tostring(found)
  error(("%s: expected %s, found %s"):format(path, expected, shown), 0)
end

---@param value any
---@param path string
---@param expected string
function argument.table(value, path, expected)
  if type(value) ~= "table" then argument.fail(path, expected, value) end
end

--- Like `argument.table`, but accepts a string, which has always passed here as an empty table.
---@param value any
---@param path string
---@param expected string
function argument.indexable(value, path, expected)
  if type(value) ~= "string" then argument.table(value, path, expected) end
end

---@param value any
---@param path string
function argument.game(value, path)
  if type(value) ~= "table" or not value.get then argument.fail(path, "the game", value) end
end

---@param value any
---@param path string
---@param what string
---@param min integer
---@return integer
function argument.whole(value, path, what, min)
  local whole = type(value) == "number" and math.tointeger(value) or math.mininteger
  if whole < min then
    argument.fail(path, ("%s to be a whole number, %d or more"):format(what, min), value)
  end
  return whole
end

--- Requires that a name is one of those `known`, and offers the nearest if it is not.
---@param name any
---@param known string[]
---@param complaint string with `%s` for the name
function argument.among(name, known, complaint)
  for _, other in ipairs(known) do
    if other == name then return end
  end
  host.unknown(complaint:format(name), tostring(name), known)
end

return argument

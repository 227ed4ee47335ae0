-- Runs first in every Lua state: takes away what is unsafe, and replaces what would differ from
-- one machine to the next.

---@class (private) luamino.SandboxHost
---@field sorted_keys fun(t: table, after: any): any[]
---@field random fun(m?: integer, n?: integer): number
---@field reseed fun(seed?: number)
---@field print fun(line: string)
local host = ...

local sorted_keys, raw_pairs, raw_setmetatable = host.sorted_keys, pairs, setmetatable
local raw_next, rawequal, rawget, error, type = next, rawequal, rawget, error, type

for _, name in ipairs { "collectgarbage", "dofile", "load", "loadfile", "warn" } do
  _G[name] = nil
end
for _, name in ipairs { "atan2", "cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10" } do
  rawset(math, name, nil)
end
rawset(string, "dump", nil)
rawset(math, "random", nil)
rawset(math, "randomseed", nil)

-- Naming the built-in functions gives them an order as keys.
for _, library in ipairs { _G, math, string, table, utf8, getmetatable "" } do
  for _, name in ipairs(sorted_keys(library)) do
    local _ = type(library[name]) == "function" and tostring(library[name])
  end
end
for _, iterator in ipairs { (ipairs {}), (utf8.codes ""), (utf8.codes("", true)) } do
  local _ = tostring(iterator)
end

rawset(math, "random", host.random)
rawset(math, "randomseed", host.reseed)

---@param t table
---@param after any
---@return fun(): any, any
local function walk(t, after)
  local keys, at = sorted_keys(t, after), 0
  return function()
    for i = at + 1, #keys do
      local value = rawget(t, keys[i])
      if value ~= nil then
        at = i
        return keys[i], value
      end
    end
    at = #keys
    return nil, nil
  end
end

-- The walks that `next` is in the middle of, so that a loop over it sorts the keys only once.
local walks, walk_count = {}, 0

---@param t table
---@param key any
---@return any, any
local function ordered_next(t, key)
  if type(t) ~= "table" then
    error(("bad argument #1 to 'next' (table expected, got %s)"):format(type(t)), 2)
  end
  local current = walks[t]
  if key == nil or not current or not rawequal(current.key, key) then
    if walk_count == 16 then
      walks, walk_count = {}, 0
    end
    current = { step = walk(t, key) }
    walks[t], walk_count = current, walk_count + 1
  end
  local next_key, value = current.step()
  current.key = next_key
  return next_key, value
end

---@param t table
---@return function, any, any
local function ordered_pairs(t)
  if type(t) ~= "table" then
    error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(t)), 2)
  end
  local iterator, state, first = raw_pairs(t)
  if iterator ~= raw_next then return iterator, state, first end
  return walk(t), t, nil
end

---@param t table
---@param metatable table?
---@return table
local function guarded_setmetatable(t, metatable)
  if type(metatable) == "table" then
    if rawget(metatable, "__gc") ~= nil then error("finalizers (`__gc`) are not available", 2) end
    if rawget(metatable, "__mode") ~= nil then
      error("weak tables (`__mode`) are not available", 2)
    end
  end
  return raw_setmetatable(t, metatable)
end

local function bounded_print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
  end
  host.print(table.concat(words, "\t"))
end

for name, replacement in raw_pairs {
  next = ordered_next,
  pairs = ordered_pairs,
  print = bounded_print,
  setmetatable = guarded_setmetatable,
} do
  _G[name] = replacement
end

-- The options of `string.pack` whose size or byte order is the machine's own.
local PORTABLE = { l = "i8 ", L = "I8 ", T = "I8 ", s = "s8", ["!"] = "!8", ["="] = "<" }

---@param option string
---@param size string
---@return string?
local function portable(option, size) return size == "" and PORTABLE[option] or nil end

for _, name in ipairs { "pack", "packsize", "unpack" } do
  local native = string[name]
  rawset(string, name, function(format, ...)
    if type(format) == "string" then format = "<" .. format:gsub("([lLTs!=])(%d*)", portable) end
    return native(format, ...)
  end)
end

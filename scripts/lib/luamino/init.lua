-- The library that every pack starts from: `local luamino = require "luamino"`.

local host = select(2, ...) --[[@as luamino.Host]]
local argument = require "luamino.core.argument"
local edits = require "luamino.core.edits"
local expand = require "luamino.core.expand"
local pack = require "luamino.core.pack"
local picture = require "luamino.core.picture"

local luamino = {}

--- Turns a table into a pack, filling in every default.
---@param fields luamino.PackFields
---@return luamino.Pack
function luamino.pack(fields) return pack.complete(fields) end

--- Runs another pack's file, and returns a fresh copy of that pack to change. With `options`, every
--- option of the pack and of the `mods` is fixed, at the value given or else its default.
---@param name string a pack beside this file, or a bundled one
---@param with? { mods?: string[], options?: table<string, boolean|number|string> }
---@return luamino.Pack
function luamino.extend(name, with)
  if name == luamino then error("luamino.extend: call it with a dot, not a colon", 0) end
  if with == nil then return edits.inherit(host.run_pack(name)) end
  argument.table(with, "luamino.extend", 'a table such as { mods = { "sprint" } }')
  for field in pairs(with) do
    argument.among(field, { "mods", "options" }, "luamino.extend: there is no field `%s`")
  end
  if with.mods ~= nil then argument.table(with.mods, "luamino.extend", "a list of mods") end
  return edits.inherit(host.run_with_mods(name, with.mods or {}, with.options))
end

---Puts an option in the menu, and returns the player's choice.
---@generic T
---@param name string what links and tests call it
---@param spec { default: T, label?: string, min?: number, max?: number, choices?: T[], each_seat?: boolean }
---@return T
function luamino.option(name, spec)
  if name == luamino then error("luamino.option: call it with a dot, not a colon", 0) end
  return host.option(name, spec)
end

--- Declares that a mod cannot work on the pack that it was given. The menu then omits the pair.
---@param reason string such as `"it needs the seven pieces"`
function luamino.unfit(reason) host.unfit(reason) end

--- Silences a warning about something that is deliberate.
---@param warning luamino.Warning
---@param subject? string only where it names this, such as a piece
function luamino.allow(warning, subject) host.allow(warning, subject) end

--- Returns a copy of a piece with every short form expanded.
---@param piece luamino.Piece
---@param owner luamino.Pack
---@return luamino.WrittenPiece
function luamino.expand(piece, owner) return expand.piece(piece, owner) end

--- Builds a rotation table from pictures drawn side by side, under their names. A clockwise turn
--- goes to the next picture and a counter-clockwise turn to the previous one, wrapping round.
---@param sheet string
---@return table<string, luamino.Facing>
function luamino.facings(sheet)
  local names, shapes = picture.columns(sheet)
  local facings = {}
  for i, name in ipairs(names) do
    facings[name] = { shape = shapes[i] }
    if #names > 1 then
      facings[name].cw = names[i % #names + 1]
      facings[name].ccw = names[(i - 2) % #names + 1]
    end
  end
  return facings
end

--- Returns a function that looks a number up in a table of steps, such as `{ [0] = 48, [10] = 5 }`.
--- Each value applies from its key up to the next key. The first also applies below its key.
---@generic T
---@param values table<number, T>
---@return fun(at: number): T
function luamino.steps(values)
  argument.table(values, "luamino.steps", "a table such as { [0] = 48, [10] = 5 }")
  local starts = {}
  for start in pairs(values) do
    if type(start) ~= "number" then error("luamino.steps: every key must be a number", 0) end
    starts[#starts + 1] = start
  end
  if #starts == 0 then error("luamino.steps: the table is empty", 0) end

  return function(at)
    local low, high = 1, #starts
    if high > 1 and type(at) ~= "number" then
      argument.fail("luamino.steps", "a number to look up", at)
    end
    while low < high do
      local middle = (low + high + 1) // 2
      if starts[middle] <= at then
        low = middle
      else
        high = middle - 1
      end
    end
    return values[starts[low]]
  end
end

return luamino

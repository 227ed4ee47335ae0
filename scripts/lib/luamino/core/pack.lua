-- A pack's defaults and listeners.

local host = select(2, ...) --[[@as luamino.Host]]
local argument = require "luamino.core.argument"
local edits = require "luamino.core.edits"
local random = require "luamino.random"

---The fields that take a value or a function of the level, and their defaults.
local CURVES = { speed = 1, ghost = true, lock_ticks = false, entry_ticks = 0, clear_ticks = 0 }

--- For each function that wraps a constant, that constant, so that the host need not call it.
---@type table<function, any>
local constants = {}

--- The listeners, by pack and then by event.
---@type table<table, table<string, { listener: function, name?: string }[]>>
local listeners = {}
local sealed = false

---@param game luamino.Game
---@return luamino.Clear?
local function full_rows(game)
  local rows = game:full_rows()
  return #rows > 0 and { rows = rows } or nil
end

local function no_change() return nil end

---@return table
local function defaults()
  return {
    api = 1,
    help = "",
    figures = { "score", "lines", "level", "time" },
    well = {},
    areas = {},
    falling = true,
    blocks = {},
    kicks = { { 0, 0 } },
    forbidden = false,
    next_piece = random.uniform(),
    find_clear = full_rows,
    action = no_change,
    find_kicks = no_change,
    score = function(lock) return lock.lines end,
    start_level = 1,
    level = function(game) return game.start_level end,
    lock_reset = 0,
    drop_speed = math.huge,
    initial = {},
    spawn_drop = 0,
    top_out = { "spawn" },
    hold = false,
    previews = 1,
    keys = {},
    tick_rate = 60,
    rank = "score",
    record_names = {},
    match = {},
  }
end

---@param target table
---@param values table
local function fill(target, values)
  for name, value in pairs(values) do
    if target[name] == nil then target[name] = value end
  end
end

---@param owner any
---@param method string
---@return table<string, table[]>
local function listeners_of(owner, method)
  if not listeners[owner] then
    error(("`%s` is a method: call it with a colon, as `pack:%s(…)`"):format(method, method), 0)
  end
  if sealed then error("listeners are added while the pack loads, not during the game", 0) end
  return listeners[owner]
end

local methods = {}

---@param event any
---@param listener any
---@param name any
function methods:on(event, listener, name)
  local list = listeners_of(self, "on")[event]
  if not list then
    host.unknown(("there is no event `%s`"):format(event), tostring(event), host.events)
  end
  if type(listener) ~= "function" then
    error(("the listener for `%s` must be a function"):format(event), 0)
  end
  list[#list + 1] = { listener = listener, name = name }
end

---@param name any
---@return boolean
function methods:off(name)
  local by_event, found = listeners_of(self, "off"), false
  if type(name) ~= "string" then argument.fail("pack:off", "a listener's name", name) end
  local names = {}
  for _, list in pairs(by_event) do
    for i = #list, 1, -1 do
      if type(list[i].name) == "string" then names[list[i].name] = true end
      if list[i].name == name then
        table.remove(list, i)
        found = true
      end
    end
  end
  if not found then host.note_missing("listener", name, names) end
  return found
end

local pack = {}

--- Fills in a pack's absent fields. It runs again after each mod, so that the next sees a whole
--- pack.
---@param fields any
---@return luamino.Pack
function pack.complete(fields)
  if type(fields) ~= "table" then error("luamino.pack: expected a table of fields", 0) end
  if not listeners[fields] then
    listeners[fields] = {}
    for _, event in ipairs(host.events) do
      listeners[fields][event] = {}
    end
    setmetatable(fields, { __index = methods })
  end

  fill(fields, defaults())
  fill(fields, CURVES)
  if fields.falling == false then fill(fields, { pieces = {} }) end
  if type(fields.well) == "table" then
    fill(fields.well, { width = 10, height = 22, hidden = 4 })
  end
  for name in pairs(CURVES) do
    local value = fields[name]
    if type(value) ~= "function" then
      fields[name] = function() return value end
      constants[fields[name]] = value
    end
  end
  edits.settle(fields)
  return fields
end

--- Returns the pack in the form that the host reads, without the functions that are still defaults.
---@param complete luamino.Pack
---@return { fields: table, listeners: table<string, function[]> }
function pack.seal(complete)
  sealed = true
  edits.check_versus(complete)
  local fields = {}
  fill(fields, complete)
  for name in pairs(CURVES) do
    if constants[fields[name]] ~= nil then fields[name] = constants[fields[name]] end
  end
  if fields.find_clear == full_rows then fields.find_clear = nil end
  if fields.action == no_change then fields.action = nil end
  if fields.find_kicks == no_change then fields.find_kicks = nil end

  local by_event = {}
  for event, list in pairs(listeners[complete]) do
    by_event[event] = {}
    for i, entry in ipairs(list) do
      by_event[event][i] = entry.listener
    end
  end
  return { fields = fields, listeners = by_event }
end

return pack

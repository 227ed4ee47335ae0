-- Runs files: `require`, packs and mods. Doing so from Lua keeps the host's functions from ever
-- calling back into a script, and an error's line is then the innermost one.

---@class (private) luamino.LoaderHost
---@field find fun(from: integer?, how: "require"|"extend"|"mod", name: any): integer
---@field compile fun(file: integer): function
---@field is_library fun(file: integer): boolean
---@field accept fun(file: integer, role: "pack"|"mod", returned: any)
---@field take_revision fun(file: integer, pack: table)
---@field fix_options fun(options: table) fixes the options that are declared from now on
---@field free_options fun(failure: any) ends that
---@field before_mods fun(pack: table) applies `--size` and `--level`
---@field after_mods fun(pack: table)
---@field note_global fun(name: any)
---@field library luamino.Host what the library's files are given
local host = ...

---@class (private) luamino.Running
---@field file integer?
---@field modules table<integer, any> what `require` has loaded for this run of a script
---@field depth integer

---@type luamino.Running
local running = { modules = {}, depth = 0 }
local library_modules, LOADING = {}, {}

---@param file integer
---@param modules table<integer, any>
---@param f function
---@return any
local function within(file, modules, f, ...)
  local outer = running
  if outer.depth == 32 then
    error("packs extend or require one another in a circle, or over 32 deep", 0)
  end
  local _ <close> = setmetatable({}, { __close = function() running = outer end })
  running = { file = file, modules = modules, depth = outer.depth + 1 }
  return (f(...))
end

---@param name string
---@return any
local function require(name)
  local file = host.find(running.file, "require", name)
  local library = host.is_library(file) and host.library or nil
  local loaded = library and library_modules or running.modules
  if loaded[file] == LOADING then error(("`%s` requires itself, in a circle"):format(name), 0) end
  if loaded[file] == nil then
    local _ <close> = setmetatable({}, {
      __close = function()
        if loaded[file] == LOADING then loaded[file] = nil end
      end,
    })
    loaded[file] = LOADING
    local value = within(file, running.modules, host.compile(file), name, library)
    loaded[file] = value == nil or value
  end
  return loaded[file]
end
rawset(_G, "require", require)

setmetatable(_G, {
  __newindex = function(globals, name, value)
    host.note_global(name)
    rawset(globals, name, value)
  end,
})

local loader = {}

---@param file integer
---@return any
function loader.run_file(file) return (within(file, {}, host.compile(file))) end

---@param file integer
---@return table
function loader.run_pack(file)
  local pack = loader.run_file(file)
  host.accept(file, "pack", pack)
  host.take_revision(file, pack)
  return require("luamino").pack(pack)
end

---@param file integer
---@param pack table
function loader.run_mod(file, pack)
  local modules = {}
  local mod = within(file, modules, host.compile(file))
  host.accept(file, "mod", mod)
  local returned = within(file, modules, mod, pack)
  if type(returned) == "table" and returned ~= pack then
    error("a mod changes the pack that it is given; it cannot return another", 0)
  end
  host.take_revision(file, pack)
  require("luamino").pack(pack)
end

---@param pack table
---@return { fields: table, listeners: table }
function loader.seal(pack) return require("luamino.core.pack").seal(pack) end

---@param piece table
---@param pack table
---@return table
function loader.expand(piece, pack) return require("luamino").expand(piece, pack) end

function host.library.run_pack(name) return loader.run_pack(host.find(running.file, "extend", name)) end

function host.library.run_with_mods(name, mods, options)
  if options then host.fix_options(options) end
  local _ <close> = options
    and setmetatable({}, { __close = function(_, failure) host.free_options(failure) end })
  local pack = host.library.run_pack(name)
  if #mods > 0 then
    host.before_mods(pack)
    for _, mod in ipairs(mods) do
      loader.run_mod(host.find(running.file, "mod", mod), pack)
    end
    host.after_mods(pack)
  end
  return pack
end

return loader

-- A cursor that keys and gamepads move over the well, for a game that is made for the pointer.

local argument = require "luamino.core.argument"

local cursor = {}

local STEPS = { left = { -1, 0 }, right = { 1, 0 }, down = { 0, -1 }, up = { 0, 1 } }

---@class (exact) luamino.CursorSettings
---@field label string what its key does, such as `"Pop"`
---@field press fun(game: luamino.Game, x: integer, y: integer) called when that key is pressed
---@field draw? fun(game: luamino.Game, x: integer?, y: integer?) draws it, or takes it off
---@field width? integer in cells; 1 if absent

--- A script may move or resize the cursor by setting its fields, and then calling `update`.
---@class luamino.Cursor
---@field x? integer its bottom-left cell; the middle of the well at first
---@field y? integer
---@field width integer
---@field height integer
---@field is_shown boolean true from a key's press until the pointer's
---@field package draw fun(game: luamino.Game, x: integer?, y: integer?)
local Cursor = {}

--- Keeps the cursor inside the well, and draws it if it is shown.
---@param game luamino.Game
function Cursor:update(game)
  argument.game(game, "cursor:update")
  self.x = math.max(1, math.min(self.x or game.width // 2, game.width - self.width + 1))
  self.y = math.max(1, math.min(self.y or game.height // 2, game.height - self.height + 1))
  if self.is_shown then self.draw(game, self.x, self.y) end
end

--- Adds a cursor to a pack, with the arrows to move it and Space to press it. Its listeners are
--- named `cursor`.
---@param pack luamino.Pack
---@param settings luamino.CursorSettings
---@return luamino.Cursor
function cursor.new(pack, settings)
  argument.table(pack, "cursor.new", "the pack")
  argument.table(settings, "cursor.new", "a table with a `label` and a `press`")
  if type(settings.press) ~= "function" then
    argument.fail("cursor.new", "a function as `press`", settings.press)
  end

  ---@type luamino.Cursor
  local self
  ---@param game luamino.Game
  ---@param x integer?
  ---@param y integer?
  local function outline(game, x, y)
    local cells = {}
    for i = 0, x and self.width * self.height - 1 or -1 do
      cells[i + 1] = { x + i % self.width, y + i // self.width }
    end
    game:mark("cursor", x and { cells = cells })
  end
  self =
    { width = settings.width or 1, height = 1, is_shown = false, draw = settings.draw or outline }
  setmetatable(self, { __index = Cursor })

  for _, name in ipairs { "left", "right", "down" } do
    table.insert(pack.keys, { name = name, label = "Move", repeats = true })
  end
  table.insert(pack.keys, { name = "up", label = "Move", key = "ArrowUp", repeats = true })
  table.insert(pack.keys, { name = "pick", label = settings.label, key = "Space" })

  pack:on("key", function(game, key)
    local step = STEPS[key.name]
    if not key.down or not (step or key.name == "pick") then return end
    -- The first press only shows where the cursor is.
    local was_shown = self.is_shown
    if was_shown and step then
      self.x, self.y = self.x + step[1], self.y + step[2]
    end
    self.is_shown = true
    self:update(game)
    if was_shown and not step then
      settings.press(game, self.x, self.y)
    else
      game:sound "move"
    end
  end, "cursor")

  pack:on("pointer", function(game, at)
    if at.phase ~= "press" or not self.is_shown then return end
    self.is_shown = false
    self.draw(game, nil, nil)
  end, "cursor")

  return self
end

return cursor

-- Changes to the theme in play. Those of a pack and of several mods combine.

local theme = {}

---@alias luamino.Restyle fun(look: luamino.Theme)

local COLOR_FIELDS = { "background", "well", "panel", "edge", "grid", "text", "accent", "light" }

--- The theme that has replaced the pack's, if any.
---@type luamino.Theme?
local base
--- The changes in force, oldest first.
---@type { name: string, change: luamino.Restyle }[]
local layers = {}

---@param pack luamino.Pack
---@param game luamino.Game
local function show(pack, game)
  local look = {}
  for field, value in pairs(base or pack.theme or {}) do
    look[field] = value
  end
  for _, layer in ipairs(layers) do
    layer.change(look)
  end
  game:change { theme = look }
end

--- Replaces the pack's theme, and keeps the changes that are in force.
---@param pack luamino.Pack
---@param game luamino.Game
---@param look luamino.Theme
function theme.set(pack, game, look)
  base = look
  show(pack, game)
end

--- Puts a change in force, in place of the one that has this name. With no `change`, it ends that.
---@param pack luamino.Pack
---@param game luamino.Game
---@param name string
---@param change? luamino.Restyle alters a copy of the theme, which has the earlier changes
function theme.restyle(pack, game, name, change)
  local place = 1
  while layers[place] and layers[place].name ~= name do
    place = place + 1
  end
  if change then
    layers[place] = { name = name, change = change }
  else
    table.remove(layers, place)
  end
  show(pack, game)
end

--- Returns red, green and blue from 0 to 255, or nothing for a colour that is not in hexadecimal.
---@param color any
---@return integer[]?
local function channels(color)
  local digits = type(color) == "string" and color:match "^#(%x+)$"
  if not digits then return nil end
  local rgb = tonumber(#digits == 3 and digits:gsub(".", "%0%0") or digits, 16)
  return { rgb >> 16, rgb >> 8 & 255, rgb & 255 }
end

--- Returns a colour's brightness from 0 to 1, as `shades` measures it. A named colour has none.
---@param color? luamino.Color
---@return number?
function theme.brightness(color)
  local rgb = channels(color)
  return rgb and (0.3 * rgb[1] + 0.59 * rgb[2] + 0.11 * rgb[3]) / 255
end

---@param color any
---@param degrees number
---@return any
local function turned(color, degrees)
  local rgb = channels(color)
  if not rgb then return color end
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees)) / math.sqrt(3)
  local tint = {}
  for i = 1, 3 do
    tint[i] = cos * rgb[i] + sin * (rgb[(i + 1) % 3 + 1] - rgb[i % 3 + 1])
  end
  -- The tint is laid on a grey as bright as the colour was, as strongly as there is room for.
  local grey, own = 255 * theme.brightness(color), 0.3 * tint[1] + 0.59 * tint[2] + 0.11 * tint[3]
  local strength = 1.0
  for i = 1, 3 do
    tint[i] = tint[i] - own
    local room = tint[i] > 0 and 255 - grey or grey
    if math.abs(tint[i]) > room then strength = math.min(strength, room / math.abs(tint[i])) end
  end
  local text = "#"
  for i = 1, 3 do
    text = text .. ("%02x"):format(math.floor(grey + strength * tint[i] + 0.5))
  end
  return text
end

--- Turns a theme's colours round the colour wheel, and keeps each as bright as it was. Named
--- colours stay as they are.
---@param look luamino.Theme
---@param degrees number
function theme.turn_hues(look, degrees)
  for _, field in ipairs(COLOR_FIELDS) do
    look[field] = turned(look[field], degrees)
  end
  if not look.shades then return end
  local shades = {}
  for i, shade in ipairs(look.shades) do
    shades[i] = turned(shade, degrees)
  end
  look.shades = shades
end

return theme

-- Clear rows to earn time in the Zone, where nothing falls and full rows pile up for a bonus.

local needs = require "luamino.needs"
local stack = require "luamino.stack"
local theme = require "luamino.theme"

local LINES_PER_QUARTER, SECONDS_PER_QUARTER = 8, 5
local FULL = 4 * LINES_PER_QUARTER
local ROWS_TO_DOUBLE = 8

--- Returns the full rows: those already in the pile, and those that have yet to join it.
---@param game luamino.Game
---@return integer[] piled, integer[] fresh
local function full_rows(game)
  local piled, fresh = {}, {}
  for _, y in ipairs(game:full_rows()) do
    table.insert(game:get(1, y) == "zone" and piled or fresh, y)
  end
  return piled, fresh
end

---@param game luamino.Game
---@param color luamino.Color
---@return luamino.Mark
local function halo(game, color)
  local cells = {}
  for i = 0, game.width * game.height - 1 do
    cells[i + 1] = { i % game.width + 1, i // game.width + 1 }
  end
  return { cells = cells, color = color }
end

---@param color? luamino.Color
---@return number
local function brightness(color) return theme.brightness(color) or 0 end

--- Turns the scene to a starry night, or to frost if it is light. The pack's blocks were chosen for
--- its well, so that keeps its colour.
---@type luamino.Restyle
local function freeze(look)
  look.backdrop = "stars"
  if look.shades then
    local shades = { table.unpack(look.shades) }
    table.sort(shades, function(a, b) return brightness(a) < brightness(b) end)
    look.well = look.well or look.background
    look.background, look.edge = shades[1], shades[#shades - 1]
  elseif brightness(look.background) > 0.5 then
    look.background, look.panel, look.edge, look.accent = "#9fd4f0", "#eef9ff", "#1878b8", "#0c68a8"
  else
    look.background, look.panel, look.edge, look.accent = "#010309", "#061420", "#d8f8ff", "#7ceaff"
    look.light = look.light ~= false and "#0078c8"
  end
end

---@param pack luamino.Pack
return function(pack)
  needs.rows(pack)
  pack.revision = 1
  pack.help = pack.help
    .. " Clearing rows fills the Zone bar. Then press the Zone key: nothing falls for a while, "
    .. "and full rows pile up for a bonus."
  table.insert(pack.figures, "Zone")
  local look = pack.theme or {}
  local is_well_light = brightness(look.well or look.background) > 0.5
  pack.blocks.zone = { color = is_well_light and "#58b8e8" or "#e4f8ff", mark = "Q" }
  table.insert(pack.keys, "zone")

  local charge, lines_seen = 0, 0
  local ends_at, score_before ---@type number?, integer
  local is_shielded = false

  ---@param game luamino.Game
  local function update_gauge(game)
    if not ends_at then charge = math.min(FULL, charge + math.max(0, game.lines - lines_seen)) end
    lines_seen = game.lines
    local left = ends_at and math.max(0, ends_at - game.ticks) / game.tick_rate
    local level = left and math.ceil(left * LINES_PER_QUARTER / SECONDS_PER_QUARTER) or charge
    game:gauge("Zone", level, FULL)
    game:show("Seconds", math.ceil(left or charge // LINES_PER_QUARTER * SECONDS_PER_QUARTER))
  end

  --- While there is a pile to clear, topping out ends the zone instead of the game.
  ---@param game luamino.Game
  local function update_shield(game)
    local has_pile = #full_rows(game) > 0
    if has_pile == is_shielded then return end
    is_shielded = has_pile
    game:change { top_out = has_pile and {} or pack.top_out }
    if not has_pile and game.piece and not game:fits {} then
      game:finish("lost", "A new piece had no room.")
    end
  end

  ---@param game luamino.Game
  local function leave(game)
    update_gauge(game)
    ends_at = nil
    game:mark("zone", nil)
    theme.restyle(pack, game, "zone", nil)
    game:refresh()
    game:clear()
  end

  pack:on("key", function(game, key)
    if key.name ~= "zone" or not key.down or ends_at then return end
    update_gauge(game)
    local quarters = charge // LINES_PER_QUARTER
    if quarters == 0 then return end
    ends_at = game.ticks + quarters * SECONDS_PER_QUARTER * game.tick_rate
    charge, score_before = charge % LINES_PER_QUARTER, game.score
    game:mark("zone", halo(game, look.shades and look.text or "cyan"))
    theme.restyle(pack, game, "zone", freeze)
    game:sound "bonus"
    game:refresh()
  end, "zone")

  local speed, find_clear, score = pack.speed, pack.find_clear, pack.score
  function pack.speed(level, game) return ends_at and 0 or speed(level, game) end

  -- In the zone a clear has lines but no rows, so it scores as usual and removes nothing.
  function pack.find_clear(game)
    local clear = find_clear(game)
    if not clear then return nil end
    local piled, fresh = full_rows(game)
    if ends_at then return { lines = #fresh } end
    return #piled > 0 and { rows = piled, lines = 0 } or clear
  end

  function pack.score(lock, game)
    if lock.lines > 0 or #lock.rows == 0 or not score_before then return score(lock, game) end
    game:say(("Zone: %d %s"):format(#lock.rows, #lock.rows == 1 and "row" or "rows"))
    return math.max(0, game.score - score_before) * (#lock.rows / ROWS_TO_DOUBLE)
  end

  pack:on("clear", function(game, lock)
    if #lock.rows == 0 then
      for _, y in ipairs(select(2, full_rows(game))) do
        game:remove_row(y)
        game:push_row(("Q"):rep(game.width))
      end
    end
    update_shield(game)
  end, "zone")

  pack:on("settle", function(game)
    if ends_at and stack.height(game) > game.height then leave(game) end
    update_gauge(game)
  end, "zone")

  pack:on("spawn", function(game)
    update_shield(game)
    if ends_at and not game:fits {} then leave(game) end
  end, "zone")

  pack:on("start", update_gauge, "zone")
  pack:on("tick", function(game)
    if ends_at and game.ticks >= ends_at and game.piece then leave(game) end
    update_gauge(game)
  end, "zone")
end

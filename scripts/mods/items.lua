-- Clearing earns items, which help you or harm an opponent.

local figures = require "luamino.figures"
local garbage = require "luamino.garbage"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"

local lines_per_item =
  luamino.option("item_lines", { label = "Lines to an item", default = 5, min = 1, max = 40 })

local MAX_HELD = 2
local SHOVEL_ROWS, JUNK_ROWS = 3, 2
-- In rows a second.
local MIN_RUSH, MAX_SLOW = 15, 2

---@class items.Item
---@field name string
---@field harms? boolean
---@field needs_rows? boolean
---@field seconds? integer how long it lasts
---@field edit? fun(game: luamino.Game, pack: luamino.Pack)

--- Where rows do not clear, this spares what the pack has put in the well, such as germs.
---@param game luamino.Game
---@param pack luamino.Pack
local function shovel(game, pack)
  if needs.has_rows(pack) then
    for _ = 1, math.min(SHOVEL_ROWS, stack.height(game)) do
      game:remove_row(1)
    end
    return
  end
  for x = 1, game.width do
    local left = SHOVEL_ROWS
    for y = stack.height(game), 1, -1 do
      local name, _, serial = game:get(x, y)
      if name and left > 0 and (serial or name == "garbage" or not pack.falling) then
        game:set(x, y, nil)
        left = left - 1
      end
    end
  end
  game:clear()
end

--- Every block falls as far as it can.
---@param game luamino.Game
local function compact(game)
  local height = stack.height(game)
  for x = 1, game.width do
    local floor = 0
    for y = 1, height do
      if game:get(x, y) then
        floor = floor + 1
        if floor < y then game:swap(x, floor, x, y) end
      end
    end
  end
  game:clear()
end

--- Every other row moves one column, and wraps round.
---@param game luamino.Game
local function quake(game)
  for y = 1, stack.height(game), 2 do
    for x = 1, game.width - 1 do
      game:swap(x, y, x + 1, y)
    end
  end
end

---@type items.Item[]
local ITEMS = {
  { name = "Shovel", edit = shovel },
  { name = "Compact", edit = compact, needs_rows = true },
  { name = "Slow", seconds = 20 },
  { name = "Shield", seconds = 30 },
  {
    name = "Junk",
    harms = true,
    edit = function(game, pack) garbage.putter(pack)(game, JUNK_ROWS) end,
  },
  { name = "Quake", harms = true, edit = quake, needs_rows = true },
  { name = "Rush", harms = true, seconds = 8 },
  { name = "Blind", harms = true, seconds = 6 },
}

--- Has items act on the well that receives them.
---@param pack luamino.Pack
local function add_effects(pack)
  local speed, item_named = pack.speed, {}
  for _, item in ipairs(ITEMS) do
    item_named[item.name] = item
  end
  local edits, ends_at = {}, {} ---@type items.Item[], table<string, number>

  function pack.speed(level, game)
    local usual = speed(level, game)
    if ends_at.Rush then return math.max(4 * usual, pack.falling and MIN_RUSH or 0) end
    return ends_at.Slow and math.min(usual / 4, MAX_SLOW) or usual
  end

  ---@param game luamino.Game
  ---@param name string an item that has begun or ended
  local function apply(game, name)
    if name == "Blind" then
      game:change { fade_ticks = ends_at.Blind and 0 or pack.fade_ticks or false }
    end
    if not ends_at[name] then game:show(name, nil) end
    game:refresh()
  end

  -- An edit waits until no clear is under way.
  ---@param game luamino.Game
  local function edit(game)
    local item = table.remove(edits, 1)
    if not item then return end
    item.edit(game, pack)
    game:sound "blast"
  end

  pack:on("receive", function(game, message)
    local item = item_named[message.item]
    if not item then return end
    if item.harms and ends_at.Shield then
      game:say(item.name .. " is blocked")
      return
    end
    game:say(item.name)
    game:sound(item.harms and "warning" or "bonus")
    if item.edit then
      table.insert(edits, item)
      if game.piece then edit(game) end
    else
      ends_at[item.name] = game.ticks + item.seconds * game.tick_rate
      apply(game, item.name)
    end
  end, "items")

  pack:on(pack.falling and "spawn" or "settle", edit, "items")

  pack:on("tick", function(game)
    for _, item in ipairs(next(ends_at) and ITEMS or {}) do
      local left = ends_at[item.name] and ends_at[item.name] - game.ticks
      if left then game:show(item.name, math.ceil(left / game.tick_rate)) end
      if left and left <= 0 then
        ends_at[item.name] = nil
        apply(game, item.name)
      end
    end
  end, "items")
end

--- Has the Aim key step through the living seats. Returns a function that gives the seat aimed at.
---@param pack luamino.Pack
---@return fun(): integer?
local function add_aim(pack)
  local out, is_out, aimed = pack.match.out, {}, nil ---@type function?, boolean[], integer?

  function pack.match.out(well, match)
    if out then out(well, match) end
    for seat = 1, #match.wells do
      match:send(seat, { seat_out = well.seat })
    end
  end

  ---@param game luamino.Game
  ---@param seat integer?
  local function aim(game, seat)
    aimed = seat
    game:aim(seat)
    game:show("Aim", seat and (seat == game.seat and "You" or "Seat " .. seat))
  end

  table.insert(pack.keys, { name = "aim", label = "Aim" })
  pack:on("key", function(game, key)
    if key.name ~= "aim" or not key.down then return end
    local seat = aimed or 0
    repeat
      seat = seat + 1
    until not is_out[seat]
    aim(game, seat <= game.seats and seat or nil)
    game:sound "turn"
  end, "items")

  pack:on("receive", function(game, message)
    if not message.seat_out then return end
    is_out[message.seat_out] = true
    if aimed == message.seat_out then aim(game, nil) end
  end, "items")

  -- Another mod may mark a target of its own meanwhile.
  pack:on("tick", function(game)
    if aimed then game:aim(aimed) end
  end, "items")

  return function() return aimed end
end

---@param game luamino.Game
---@param pack luamino.Pack
---@return boolean
local function has_opponent(game, pack)
  local teams = pack.match.teams
  if type(teams) ~= "table" then return game.seats > 1 end
  for seat = 1, game.seats do
    if seat ~= game.seat and teams[seat] ~= game.team then return true end
  end
  return false
end

---@param pack luamino.Pack
return function(pack)
  needs.garbage(pack)
  pack.revision = 1
  pack.help = pack.help
    .. " Clearing earns items. Helpful ones go to you and harmful ones to an opponent, unless you "
    .. "aim elsewhere."
  table.insert(pack.keys, { name = "item", label = "Use item" })
  figures.lead(pack, "Item", "Then")
  add_effects(pack)

  local aimed_seat, has_rows = add_aim(pack), needs.has_rows(pack)
  local held, earned = {}, 0 ---@type items.Item[], integer

  ---@param game luamino.Game
  local function show(game)
    game:show("Item", held[1] and held[1].name or "–")
    game:show("Then", held[2] and held[2].name)
  end

  ---@param game luamino.Game
  local function use(game)
    local item = table.remove(held, 1)
    game:send { item = item.name, to = aimed_seat() or not item.harms and game.seat or nil }
    game:sound "hold"
  end

  ---@param game luamino.Game
  local function earn(game)
    local choices = {}
    for _, item in ipairs(ITEMS) do
      local is_of_use = (has_rows or not item.needs_rows)
        and (has_opponent(game, pack) or not item.harms and item.name ~= "Shield")
      if is_of_use then table.insert(choices, item) end
    end
    if #held == MAX_HELD then use(game) end
    table.insert(held, choices[game:random(#choices)])
  end

  pack:on("start", show, "items")

  pack:on("clear", function(game)
    local due = game.lines // lines_per_item
    for _ = 1, math.min(due - earned, MAX_HELD) do
      earn(game)
    end
    earned = math.max(earned, due)
    show(game)
  end, "items")

  pack:on("key", function(game, key)
    if key.name ~= "item" or not key.down or not held[1] then return end
    use(game)
    show(game)
  end, "items")
end

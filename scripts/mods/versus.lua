-- What you clear sends grey blocks to an opponent, who sends them to you too.

local argument = require "luamino.core.argument"
local edits = require "luamino.core.edits"
local garbage = require "luamino.garbage"
local luamino = require "luamino"
local needs = require "luamino.needs"
local spin = require "luamino.spin"

-- The lines sent. `plain` and `spin` are indexed by the lines cleared, and `combo` by the clears in
-- a row. Past a list's end, its last entry applies.
local TABLES = {
  guideline = {
    plain = { 0, 1, 2, 4 },
    spin = { 2, 4, 6 },
    combo = { 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5 },
    back_to_back = 1,
    all_clear = 10,
  },
  classic = { plain = { 0, 1, 2, 4 }, combo = { 0 }, back_to_back = 0 },
  lines = { plain = { 1, 2, 3, 4 }, combo = { 0 }, back_to_back = 0 },
}

local MAX_SEND = 1000
local LEVEL_SECONDS = 30
local ATTACK = "it to return a finite number, or a message such as { amount = 2 }"

---@param list integer[]
---@param place integer
---@return integer
local function entry(list, place) return list[place] or list[#list] end

--- Returns the default attack function, for a pack that has none of its own.
---@param pack luamino.Pack
---@return fun(lock: luamino.Lock): integer
local function attack_by_table(pack)
  local attacks = TABLES[luamino.option("attacks", {
    label = "Attacks",
    default = "guideline",
    choices = { "guideline", "classic", "lines" },
  })]
  local clears_in_a_row, last_was_difficult, has_cleared = 0, false, false

  -- A spin is judged while its rows are still there. Each link of a chain is a clear in a row.
  local spun
  pack:on("lock", function(game, lock) spun = spin.judge(lock, game) end, "versus")
  pack:on("settle", function()
    if not has_cleared then clears_in_a_row = 0 end
    has_cleared, spun = false, nil
  end, "versus")

  return function(lock)
    local list = spun == "full" and attacks.spin or attacks.plain
    local difficult = lock.lines >= 4 or spun ~= nil
    local bonus = difficult and last_was_difficult and attacks.back_to_back or 0
    clears_in_a_row, last_was_difficult = clears_in_a_row + 1, difficult
    has_cleared, spun = true, nil
    if lock.all_clear and attacks.all_clear then return attacks.all_clear end
    return entry(list, lock.lines) + bonus + entry(attacks.combo, clears_in_a_row)
  end
end

--- Returns the default garbage function. The rows of one message share a hole.
---@param pack luamino.Pack
---@return fun(rows: integer, game: luamino.Game, message: luamino.Message)
local function rows_from_below(pack)
  local mess = luamino.option("mess", { label = "Messy rows, %", default = 0, min = 0, max = 100 })
  local next_row, row, last_message = garbage.rows(pack), "", nil
  return function(rows, game, message)
    for _ = 1, rows do
      if message ~= last_message or mess > 0 and game:random(100) <= mess then
        row, last_message = next_row(game), message
      end
      game:push_row(row)
    end
  end
end

--- Makes the speed depend on the round's clock, so that every well falls at the same speed.
---@param pack luamino.Pack
---@param level_seconds number
local function speed_by_clock(pack, level_seconds)
  local speed, levels_gained = pack.speed, 0
  if type(speed) ~= "function" then return end

  function pack.speed(_, game) return speed(game.start_level + levels_gained, game) end

  local level_ticks
  pack:on("tick", function(game)
    level_ticks = level_ticks or math.ceil(level_seconds * game.tick_rate)
    if game.ticks % level_ticks ~= 0 then return end
    levels_gained = levels_gained + 1
    game:refresh()
  end, "versus")
end

---@param given any a number or a message
---@param source string the function that gave it
---@return integer amount
---@return luamino.Message? message a copy, if one was given
local function read_attack(given, source)
  local amount, message = given, nil
  if type(given) == "table" then
    amount, message = given.amount, {}
    for name, value in pairs(given) do
      message[name] = value
    end
  end
  local whole = type(amount or 0) == "number" and math.tointeger(math.max(amount or 0, 0) // 1)
  if not whole then argument.fail(source, ATTACK, amount) end
  return whole --[[@as integer]], message
end

---@param pack luamino.Pack
return function(pack)
  needs.garbage(pack)
  needs.opponents(pack)
  pack.versus = pack.versus or {}
  local own = pack.versus --[[@as luamino.Versus]]
  if own.prepare then own.prepare() end
  edits.close_versus(pack, own)

  pack.revision = 4
  pack.help = pack.help
    .. " Clear a lot at once to send grey blocks to an opponent, or to stop those that are coming "
    .. "to you."
  pack.bot = pack.bot or {}
  pack.bot.goal = "attack"

  if own.level_seconds ~= false then speed_by_clock(pack, own.level_seconds or LEVEL_SECONDS) end

  local attack_of = own.attack or attack_by_table(pack)
  local label = own.garbage and "Garbage at once" or "Rows at once"
  local cap = own.cap or luamino.option("cap", { label = label, default = 8, min = 1, max = 40 })
  local delay =
    luamino.option("delay", { label = "Ticks of delay", default = 0, min = 0, max = 600 })
  local let_in = own.garbage or rows_from_below(pack)

  local incoming, has_cleared = garbage.queue(), false
  -- What the chain so far has made, what is left of that after cancelling, and its last link.
  local made, unsent, last_link = 0, 0, nil ---@type integer, integer, luamino.Message?

  ---@param game luamino.Game
  local function show(game) game:gauge("Incoming", incoming.pending, own.meter or game.height) end

  ---@param game luamino.Game
  ---@param attack integer
  ---@return integer left
  local function cancel(game, attack)
    local left = incoming:cancel(attack)
    game:add_cancelled(attack - left)
    return left
  end

  ---@param game luamino.Game
  local function send(game)
    if made == 0 and not last_link then return end
    local message, amount, had_amount = last_link or {}, cancel(game, unsent), made > 0
    made, unsent, last_link = 0, 0, nil
    show(game)
    if had_amount and amount == 0 then return end

    message.amount = amount
    -- A later mod may have set `outgoing`, or replaced the whole table.
    local outgoing = pack.versus and pack.versus.outgoing
    local changed = outgoing and outgoing(message, game)
    if changed == false then return end
    local final, fields = read_attack(changed or message, "versus.outgoing")
    if had_amount and final == 0 then return end
    fields = fields or {}
    for left = math.max(final, 1), 1, -MAX_SEND do
      fields.amount = math.min(left, final, MAX_SEND)
      game:send(fields)
    end
  end

  pack:on("start", show, "versus")

  pack:on("clear", function(game, lock)
    if lock.lines <= 0 and not own.attack then return end
    local amount, message = read_attack(attack_of(lock, game), "versus.attack")
    has_cleared, made, unsent, last_link =
      true, made + amount, unsent + cancel(game, amount), message
    show(game)
    -- A pack's own attack waits for its chain to end, which gives the opponent time to answer.
    if not own.attack or game.piece then send(game) end
  end, "versus")

  pack:on("settle", function(game)
    send(game)
    local is_deferred = has_cleared and own.clears_defer ~= false
    local due = is_deferred and {} or incoming:take(game, cap)
    local amount = 0
    for i, message in ipairs(due) do
      amount = amount + 1
      if message ~= due[i + 1] then
        let_in(amount, game, message)
        amount = 0
      end
    end
    if #due > 0 then show(game) end
    has_cleared = false
  end, "versus")

  -- A chain that garbage sets off has no `settle`.
  pack:on("spawn", send, "versus")

  pack:on("receive", function(game, message)
    incoming:add(message.amount, message, game.ticks + delay)
    show(game)
  end, "versus")
end

-- Clears attack an opponent, and the opponent's attacks come into the well as garbage.

local garbage = require "luamino.garbage"
local luamino = require "luamino"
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

--- Returns the default garbage function. The rows of one attack share a table, and so a hole.
---@param pack luamino.Pack
---@return fun(due: { row: string? }[], game: luamino.Game)
local function rows_from_below(pack)
  local mess = luamino.option("mess", { label = "Messy rows, %", default = 0, min = 0, max = 100 })
  local next_row = garbage.rows(pack)
  return function(due, game)
    for _, attack in ipairs(due) do
      if not attack.row or mess > 0 and game:random(100) <= mess then
        attack.row = next_row(game)
      end
      game:push_row(attack.row)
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

---@param amount any what an `attack` gave
---@return integer
local function whole_attack(amount)
  local whole = type(amount or 0) == "number" and math.tointeger(math.max(amount or 0, 0) // 1)
  return whole or error(("versus.attack: expected a finite number, found %s"):format(amount), 0)
end

---@param pack luamino.Pack
return function(pack)
  local own = type(pack.versus) == "table" and pack.versus or {} --[[@as luamino.Versus]]
  if not pack.falling and not own.garbage then
    luamino.unfit "it needs pieces that fall, or a pack with garbage of its own"
  end
  if own.prepare then own.prepare() end

  pack.revision = 3
  pack.help = pack.help
    .. " Big clears send garbage to your opponents, and cancel what is on its way to you."
  pack.bot = pack.bot or {}
  pack.bot.goal = "attack"

  if own.level_seconds ~= false then speed_by_clock(pack, own.level_seconds or LEVEL_SECONDS) end

  local attack_of = own.attack or attack_by_table(pack)
  local label = own.garbage and "Garbage at once" or "Rows at once"
  local cap = own.cap or luamino.option("cap", { label = label, default = 8, min = 1, max = 40 })
  local delay =
    luamino.option("delay", { label = "Ticks of delay", default = 0, min = 0, max = 600 })
  local let_in = own.garbage and function(due, game) own.garbage(#due, game) end
    or rows_from_below(pack)

  local incoming, unsent, has_cleared = garbage.queue(), 0, false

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
    if unsent == 0 then return end
    for left = cancel(game, unsent), 1, -MAX_SEND do
      game:send(math.min(left, MAX_SEND))
    end
    unsent = 0
    show(game)
  end

  pack:on("start", show, "versus")

  pack:on("clear", function(game, lock)
    if lock.lines <= 0 and not own.attack then return end
    has_cleared, unsent = true, unsent + cancel(game, whole_attack(attack_of(lock, game)))
    show(game)
    -- A pack's own attack waits for its chain to end, which gives the opponent time to answer.
    if not own.attack or game.piece then send(game) end
  end, "versus")

  pack:on("settle", function(game)
    send(game)
    local is_deferred = has_cleared and own.clears_defer ~= false
    local due = is_deferred and {} or incoming:take(game, cap)
    if #due > 0 then
      let_in(due, game)
      show(game)
    end
    has_cleared = false
  end, "versus")

  -- A chain that garbage sets off has no `settle`.
  pack:on("spawn", send, "versus")

  pack:on("receive", function(game, attack)
    incoming:add(attack.amount, {}, game.ticks + delay)
    show(game)
  end, "versus")
end

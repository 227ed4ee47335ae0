-- Clears attack an opponent, and the opponent's attacks come up from below as garbage.

local garbage = require "luamino.garbage"
local luamino = require "luamino"
local spin = require "luamino.spin"

-- The lines sent for a clear of one line, two and so on, and for the first clear in a row, the second
-- and so on. Past its end, a list keeps to its last.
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

local attacks = TABLES[luamino.option("attacks", {
  label = "Attacks",
  default = "guideline",
  choices = { "guideline", "classic", "lines" },
})]
local cap = luamino.option("cap", { label = "Rows at once", default = 8, min = 1, max = 40 })
local delay = luamino.option("delay", { label = "Ticks of delay", default = 0, min = 0, max = 600 })
local mess = luamino.option("mess", { label = "Messy rows, %", default = 0, min = 0, max = 100 })

---@param list integer[]
---@param place integer
---@return integer
local function entry(list, place) return list[place] or list[#list] end

---@param pack luamino.Pack
return function(pack)
  pack.revision = 1
  pack.bot = pack.bot or {}
  pack.bot.goal = "attack"

  local incoming, next_row = garbage.queue(), garbage.rows(pack)
  local clears_in_a_row, last_was_difficult, has_cleared = 0, false, false

  ---@param game luamino.Game
  local function show(game) game:gauge("Incoming", incoming.pending, game.height) end

  ---@param lock luamino.Lock
  ---@param spun "full"|"mini"|nil
  ---@return integer
  local function attack_of(lock, spun)
    local difficult = lock.lines >= 4 or spun ~= nil
    local bonus = difficult and last_was_difficult and attacks.back_to_back or 0
    clears_in_a_row, last_was_difficult = clears_in_a_row + 1, difficult
    if lock.all_clear and attacks.all_clear then return attacks.all_clear end
    local list = spun == "full" and attacks.spin or attacks.plain
    return entry(list, lock.lines) + bonus + entry(attacks.combo, clears_in_a_row)
  end

  -- A spin is judged while its rows are still there. Each link of a chain is a clear in a row.
  local spun

  pack:on("start", show, "versus")

  pack:on("lock", function(game, lock) spun = spin.judge(lock, game) end, "versus")

  pack:on("clear", function(game, lock)
    if lock.lines > 0 then
      has_cleared = true
      local left = incoming:cancel(attack_of(lock, spun))
      if left > 0 then game:send(left) end
      show(game)
    end
    spun = nil
  end, "versus")

  pack:on("settle", function(game)
    if not has_cleared then
      clears_in_a_row = 0
      for _, attack in ipairs(incoming:take(game, cap)) do
        if not attack.row or mess > 0 and game:random(100) <= mess then
          attack.row = next_row(game)
        end
        game:push_row(attack.row)
      end
      show(game)
    end
    has_cleared, spun = false, nil
  end, "versus")

  pack:on("receive", function(game, attack)
    incoming:add(attack.amount, {}, game.ticks + delay)
    show(game)
  end, "versus")
end

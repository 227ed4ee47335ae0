-- What the arcade games of 1998 to 2005 have in common, besides their rotation.

local argument = require "luamino.core.argument"
local luamino = require "luamino"
local random = require "luamino.random"

local cabinet = {}

-- The gravity by level, in 256ths of a row per tick.
local gravity = luamino.steps {
  [0] = 4,
  [30] = 6,
  [35] = 8,
  [40] = 10,
  [50] = 12,
  [60] = 16,
  [70] = 32,
  [80] = 48,
  [90] = 64,
  [100] = 80,
  [120] = 96,
  [140] = 112,
  [160] = 128,
  [170] = 144,
  [200] = 4,
  [220] = 32,
  [230] = 64,
  [233] = 96,
  [236] = 128,
  [239] = 160,
  [243] = 192,
  [247] = 224,
  [251] = 256,
  [300] = 512,
  [330] = 768,
  [360] = 1024,
  [400] = 1280,
  [420] = 1024,
  [450] = 768,
  [500] = math.huge,
}

--- A `speed` function for a pack. The speed climbs, falls back at level 200, and is instant from
--- 500.
---@param level integer
---@param game luamino.Game
---@return number
function cabinet.speed(level, game) return gravity(level) / 256 * game.tick_rate end

--- Returns a `level` function for a pack. Each line and each piece after the first adds a level,
--- but only a line can pass a hundred or reach the last level. The listeners are named `level`.
---@param pack luamino.Pack
---@param last integer
---@return fun(game: luamino.Game): integer
function cabinet.levels(pack, last)
  argument.table(pack, "cabinet.levels", "the pack")
  last = argument.whole(last, "cabinet.levels", "the last level", 1)
  local pieces_counted, has_just_locked = 0, false

  pack:on("lock", function() has_just_locked = true end, "level")
  pack:on("spawn", function(game)
    local at_a_stop = game.level % 100 == 99 or game.level == last - 1
    if has_just_locked and not at_a_stop then pieces_counted = pieces_counted + 1 end
    has_just_locked = false
  end, "level")

  return function(game) return math.min(game.start_level + pieces_counted + game.lines, last) end
end

--- Shows the level over the next one that only a line can reach, as in "014/100".
---@param game luamino.Game
---@param level integer
---@param last integer
---@return integer level
function cabinet.show_level(game, level, last)
  argument.game(game, "cabinet.show_level")
  game:show("Level", ("%03d/%d"):format(level, math.min(level // 100 * 100 + 100, last)))
  return level
end

--- Restarts the lock timer only when the whole piece falls, and not when a turn lowers one block.
--- The listeners are named `step_reset`.
---@param pack luamino.Pack
function cabinet.step_reset(pack)
  argument.table(pack, "cabinet.step_reset", "the pack")
  local action, lowest_y, rested = pack.action, math.huge, nil

  function pack.action(name, game)
    rested = name ~= "down" and pack.lock_reset == 0 and game.piece.lock_timer or nil
    return action(name, game)
  end

  pack:on("spawn", function() lowest_y = math.huge end, "step_reset")
  pack:on("turn", function(game)
    if rested then game:set_lock_timer(rested) end
  end, "step_reset")
  pack:on("land", function(game)
    local y = game.piece.y
    if y < lowest_y then game:set_lock_timer(0) end
    lowest_y = math.min(lowest_y, y)
  end, "step_reset")
end

---@class (exact) luamino.ChargeSettings
---@field first integer how many ticks at the start of the wait do not count
---@field last integer how many at its end do not, with the one on which the piece enters
---@field delay? fun(level: integer): integer in place of the pack's

--- Makes a held key charge only in the middle of the wait for a piece, and not during a clear. It
--- does nothing unless the pack has `repeat_ticks`. The listeners are named `charge`.
---@param pack luamino.Pack
---@param settings luamino.ChargeSettings
function cabinet.charge(pack, settings)
  argument.table(pack, "cabinet.charge", "the pack")
  argument.table(settings, "cabinet.charge", "settings such as { first = 4, last = 2 }")
  local first = argument.whole(settings.first, "cabinet.charge", "`first`", 0)
  local last = argument.whole(settings.last, "cabinet.charge", "`last`", 0)
  local opens_at, closes_at, is_open, delay = 0, 0, nil, nil

  ---@param game luamino.Game
  ---@param open boolean
  local function set(game, open)
    local usual = pack.repeat_ticks
    if not usual then return end
    local wanted = settings.delay and settings.delay(game.level) or usual.delay
    if open == is_open and wanted == delay then return end
    is_open, delay = open, wanted
    game:change {
      repeat_ticks = {
        delay = delay,
        period = usual.period,
        wall_charge = usual.wall_charge,
        entry_charge = open and usual.entry_charge,
      },
    }
  end

  pack:on("start", function(game) set(game, true) end, "charge")
  pack:on("spawn", function(game) set(game, false) end, "charge")
  pack:on("settle", function(game)
    local wait = pack.entry_ticks
    if type(wait) == "function" then wait = wait(game.level, game) end
    opens_at, closes_at = game.ticks + first, game.ticks + math.floor(wait) - last
    set(game, first == 0)
  end, "charge")
  pack:on("tick", function(game)
    local now = game.ticks
    if now == opens_at or now == closes_at then set(game, now < closes_at) end
  end, "charge")
end

---@param list string[]
---@param name string
---@return integer?
local function place_in(list, name)
  for place, other in ipairs(list) do
    if other == name then return place end
  end
end

--- Returns the 2005 game's dealer. It draws from a pool of five of each piece, trying up to six
--- times for one that is not among the last four, and replaces each draw with the piece that has
--- been absent the longest.
---@return luamino.Dealer
function cabinet.pool()
  local pool, longest_away, recent = {}, {}, { "Z", "S", "Z", "S" }
  local opening = random.history { history = {}, tries = 1, first = { "I", "J", "L", "T" } }

  ---@param name string
  ---@return string
  local function deal(name)
    table.insert(recent, name)
    table.remove(recent, 1)
    table.insert(longest_away, table.remove(longest_away, place_in(longest_away, name)))
    return name
  end

  return function(game)
    if #pool == 0 then
      longest_away = game.piece_names
      for _ = 1, 5 do
        table.move(longest_away, 1, #longest_away, #pool + 1, pool)
      end
      return deal(opening(game))
    end
    local place
    for try = 1, 6 do
      place = math.random(#pool)
      if try == 6 or not place_in(recent, pool[place]) then break end
      pool[place] = longest_away[1]
    end
    local name = deal(pool[place])
    pool[place] = longest_away[1]
    return name
  end
end

return cabinet

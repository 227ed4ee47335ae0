-- What a clear is worth: its points times its multiplier, with whatever each relic adds.

local deck = require "deck"
local spin = require "luamino.spin"
local stack = require "luamino.stack"

local scoring = {}

local POINTS_PER_ROW, POINTS_PER_GILDED = 20, 3
--- For a T-spin, or a clear by an odd shape.
local FEAT_MULT = 2

--- Fills in what can be read from the well. The rows must still be there.
---@param clear relics.Clear
---@param lock luamino.Lock
---@param game luamino.Game
function scoring.describe(clear, lock, game)
  local is_seen = {}
  clear.lines, clear.lowest, clear.height = lock.lines, lock.rows[1] or 0, stack.height(game)
  clear.shape, clear.spin = deck.shape_of(lock.piece or ""), spin.judge(lock, game) ~= nil
  clear.gilded, clear.shapes = 0, 0
  for _, y in ipairs(lock.rows) do
    for x = 1, game.width do
      local shape, is_gilded = deck.shape_of(game:get(x, y) or "garbage")
      if is_gilded then clear.gilded = clear.gilded + 1 end
      if shape ~= "garbage" and not is_seen[shape] then clear.shapes = clear.shapes + 1 end
      is_seen[shape] = true
    end
  end
end

local WORDS =
  { { "points", "+%g" }, { "mult", "+%g mult" }, { "times", "×%g" }, { "gold", "%+g gold" } }

--- Returns a bonus in words, or nothing if it changes nothing.
---@param bonus relics.Bonus
---@return string?
local function in_words(bonus)
  local words = {}
  for _, it in ipairs(WORDS) do
    local amount = bonus[it[1]]
    if amount and amount ~= (it[1] == "times" and 1 or 0) then
      table.insert(words, it[2]:format(amount))
    end
  end
  return words[1] and table.concat(words, " ")
end

--- Scores a clear, and names each relic that fires. Returns the score, and their places in `active`.
---@param clear relics.Clear
---@param run relics.Run
---@param active relics.Held[]
---@param game luamino.Game
---@return integer, integer[]
function scoring.score(clear, run, active, game)
  local points = POINTS_PER_ROW * clear.lines + POINTS_PER_GILDED * clear.gilded
  local is_feat = clear.spin or deck.is_odd(clear.shape)
  local mult, times, fired = 1.0 + clear.lines + (is_feat and FEAT_MULT or 0), 1.0, {}
  for place, held in ipairs(active) do
    local bonus = held.relic.score and held.relic.score(clear, run, held)
    local words = bonus and in_words(bonus)
    if bonus and words then
      points, mult = points + (bonus.points or 0), mult + (bonus.mult or 0)
      times, run.gold = times * (bonus.times or 1), run.gold + (bonus.gold or 0)
      game:say(held.relic.name .. " " .. words)
      table.insert(fired, place)
    end
  end
  local score = math.max(0, math.floor(points * mult * times + 0.5))
  local share = score / run.target
  game:cheer {
    text = ("%g × %.4g"):format(points, mult * times),
    tier = share >= 1 and "grand"
      or share >= 0.4 and "great"
      or share >= 0.15 and "good"
      or "quiet",
    streak = clear.streak,
  }
  return score, fired
end

return scoring

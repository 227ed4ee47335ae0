-- What a journey's stage can count, for its goal and for its stars.

local spin = require "luamino.spin"

---@class (exact) luamino.Measure
---@field label string what the side panel calls it
---@field task string the words for a goal of so many
---@field star? string the words for a star at so many, if it can give stars
---@field rank? string what high scores sort by after their stars
---@field fewer? boolean whether less of it is better
---@field read? fun(game: luamino.Game): integer
---@field count? fun(so_far: integer, lock: luamino.Lock, game: luamino.Game): integer as a piece locks
---@field most? fun(lock: luamino.Lock): integer a figure of each clear, of which the greatest counts

---@type table<string, luamino.Measure>
return {
  lines = {
    label = "Lines",
    task = "Clear %d rows",
    star = "with %d rows",
    rank = "lines",
    read = function(game) return game.lines end,
  },
  score = {
    label = "Score",
    task = "Score %d",
    star = "with a score of %d",
    read = function(game) return game.score end,
  },
  level = {
    label = "Goal",
    task = "Reach level %d",
    read = function(game) return game.level end,
  },
  pieces = {
    label = "Pieces",
    task = "Place %d pieces",
    star = "by piece %d",
    rank = "-pieces",
    fewer = true,
    read = function(game) return game.pieces end,
  },
  seconds = {
    label = "Seconds",
    task = "Last %d seconds",
    star = "within %d seconds",
    rank = "-ticks",
    fewer = true,
    read = function(game) return math.floor(game.ticks / game.tick_rate) end,
  },
  quads = {
    label = "Quads",
    task = "Make %d clears of four rows",
    count = function(so_far, lock) return so_far + (lock.lines >= 4 and 1 or 0) end,
  },
  spins = {
    label = "T-spins",
    task = "Make %d T-spins that clear",
    count = function(so_far, lock, game)
      return so_far + (lock.lines > 0 and spin.judge(lock, game) and 1 or 0)
    end,
  },
  streak = {
    label = "In a row",
    task = "Clear with %d pieces in a row",
    count = function(so_far, lock) return lock.lines > 0 and so_far + 1 or 0 end,
  },
  chain = {
    label = "Chain",
    task = "Set off a chain of %d",
    star = "with a chain of %d",
    most = function(lock) return lock.chain end,
  },
  rows_at_once = {
    label = "At once",
    task = "Clear %d rows at once",
    star = "with %d at once",
    most = function(lock) return #lock.rows end,
  },
}

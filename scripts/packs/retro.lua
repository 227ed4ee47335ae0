-- The 1989 console game: no kicks, no drop key, and no time to rest.

local cheer = require "luamino.cheer"
local console = require "luamino.console"
local joypad = require "luamino.joypad"
local luamino = require "luamino"
local random = require "luamino.random"

local pack = luamino.pack {
  name = "Retro",
  about = "The rules of the 1989 console game. Pieces move slowly sideways, and stick where they "
    .. "land.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. Four rows at once "
    .. "score the most. A piece sticks as soon as it lands, so steer it early. You lose when the "
    .. "blocks reach the top.",
  figures = { "score", "lines", "level", "time" },
  revision = 2,

  well = { width = 10, height = 20, hidden = 2 },
  pieces = console.pieces(),
  next_piece = random.reroll(),
  ghost = false,
  top_out = { "lock", "above" },

  tick_rate = 60.0988,
  start_level = 0,
  drop_speed = false,
  soft_drop = { ticks = 2, repress = true },
  repeat_ticks = { delay = 16, period = 6, wall_charge = true },

  theme = {
    background = "#3c3c46",
    well = "#000000",
    panel = "#000000",
    edge = "#a8e4f0",
    grid = false,
    light = false,
    blocks = "flat",
    backdrop = "checks",
  },
  music = {
    tempo = 144,
    "@0 v7 o5 l8 q6 g4 d g b4 a g | a4 e a >c4< b a | b g d g e g >c< b | a4 f+4 d4 r4"
      .. "| e4 g e >c4< g e | d4 g d b4 g d | c e a g f+ d e f+ | g4 d4 g4 r4",
    "@2 o3 l4 q5 [g >d<]2 [a >e<]2 g b >c e d< a f+ d [c g]2 [<b> g]2 a >c d< d g d g r",
  },
}

joypad.favour_right(pack)
joypad.shift_first(pack)

-- stylua: ignore
local ticks_per_row = luamino.steps {
  [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6,
  [10] = 5, [13] = 4, [16] = 3, [19] = 2, [29] = 1,
}

function pack.speed(level, game) return game.tick_rate / ticks_per_row(level) end

--- Returns the level. The first rise comes later from a higher start, and then one every ten lines.
---@param lines integer
---@param start integer
---@return integer
local function level_at(lines, start)
  local first_rise = math.min(10 * start + 10, math.max(100, 10 * start - 50))
  return start + math.max(0, (lines - first_rise) // 10 + 1)
end

function pack.level(game) return level_at(game.lines, game.start_level) end

-- The wait for a piece is longer the higher the last one locked.
local entry_ticks_at = luamino.steps { [0] = 10, [2] = 12, [6] = 14, [10] = 16, [14] = 18 }
local locked_at = 0

pack:on("lock", function(_, lock) locked_at = lock.y end, "entry")

function pack.entry_ticks() return entry_ticks_at(locked_at) end

-- A clear is five steps, each on a tick that is a multiple of four.
function pack.clear_ticks(_, game) return 20 - game.ticks % 4 end

-- Only the soft drop that takes a piece all the way down scores.
local pressed_at, abandoned_rows = nil, 0

pack:on("spawn", function()
  pressed_at, abandoned_rows = nil, 0
end, "soft_drop")

pack:on("key", function(game, key)
  local piece = key.name == "down" and game.piece
  if not piece then return end
  if pressed_at and not key.down then abandoned_rows = abandoned_rows + pressed_at - piece.y end
  pressed_at = key.down and piece.y or nil
end, "soft_drop")

-- Blocks that lock above the rim are removed.
pack:on("lock", function(game, lock)
  for _, cell in ipairs(lock.cells) do
    if cell[2] > game.height then game:set(cell[1], cell[2], nil) end
  end
end, "rim")

-- A piece that enters over the stack and never gets free loses, before anything is cleared.
local buried ---@type luamino.Falling?

pack:on("spawn", function(game) buried = not game:fits {} and game.piece or nil end, "top_out")
pack:on("tick", function(game)
  if buried and game.piece and game:fits {} then buried = nil end
end, "top_out")

---@param lock luamino.Lock
---@return boolean?
local function is_fatal(lock)
  return buried and lock.x == buried.x and lock.y == buried.y and lock.facing == buried.facing
end

local points_for = luamino.steps { [0] = 0, 40, 100, 300, 1200 }
local MAX_SCORE = 999999

function pack.score(lock, game)
  if is_fatal(lock) and #pack.top_out > 0 then
    game:finish("lost", "A piece locked over other blocks.")
    return 0
  end
  local level_after = level_at(game.lines + lock.lines, game.start_level)
  local soft_points = lock.chain == 1 and math.max(0, lock.soft_rows - abandoned_rows) or 0
  local points = points_for(lock.lines) * (level_after + 1) + soft_points
  return math.min(points, math.max(0, MAX_SCORE - game.score))
end

pack:on("lock", cheer.rows, "cheer")

return pack

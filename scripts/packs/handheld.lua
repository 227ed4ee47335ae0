-- The 1989 portable game: a short well, a slow pad, and four shades of green.

local cheer = require "luamino.cheer"
local handheld = require "luamino.handheld"
local joypad = require "luamino.joypad"
local luamino = require "luamino"

local hearts = luamino.option("hearts", { label = "Ten levels faster", default = false })

local INK, DARK, LIGHT, PAPER = "#1b2a17", "#4a6636", "#8fa858", "#cfdf9b"

local pack = luamino.pack {
  name = "Handheld",
  about = "The rules of the 1989 portable game, in four shades of green. The well is short, and "
    .. "pieces stick where they land.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. Four rows at once "
    .. "score the most. A piece sticks as soon as it lands, so steer it early. You lose when the "
    .. "blocks reach the top.",
  figures = { "score", "lines", "level", "time" },
  revision = 1,

  well = { width = 10, height = 18, hidden = 1 },
  pieces = handheld.pieces(),
  ghost = false,
  top_out = { "above" },

  tick_rate = 59.7275,
  start_level = 0,
  entry_ticks = 2,
  clear_ticks = 91,
  drop_speed = false,
  soft_drop = { ticks = 3, repress = true },
  repeat_ticks = { delay = 23, period = 9, wall_charge = true },

  theme = {
    background = LIGHT,
    well = PAPER,
    panel = PAPER,
    edge = INK,
    text = INK,
    grid = false,
    light = false,
    shades = { INK, DARK, LIGHT, PAPER },
    blocks = "flat",
    backdrop = "bricks",
  },
  music = {
    tempo = 126,
    "@1 v8 o5 l8 q6 f a >c< a g4 f4 | d f b- f a2 | g b- >d< b- a f c f | g4 e4 c4 r4"
      .. "| f a >c f e4 c4 | d c< b- >d c2< | b- g d g a f g e | f4 c4 f4 r4",
    "@2 o3 l4 q5 f >c< a >c< <b-> f f >c< g >d< f a c g e g"
      .. "f >c< a >c< b- f a f g b- >c< c f c f r",
  },
}

-- Patterns tell the pieces apart, from 0 for ink to 9 for paper.
local patterns = luamino.facings [[
  I         J         L         O         S         T         Z
  00000000  00000000  00000000  00000000  00000000  00000000  00000000
  06666660  06666660  03333330  09999990  03333330  09999990  06666660
  03333330  06000060  03333330  09000090  03999930  09666630  06666660
  06666660  06099060  03333330  09000090  03933930  09666630  06600660
  06666660  06099060  03333330  09000090  03933930  09666630  06600660
  03333330  06000060  03333330  09000090  03999930  09666630  06666660
  06666660  06666660  03333330  09999990  03333330  03333330  06666660
  00000000  00000000  00000000  00000000  00000000  00000000  00000000
]]
for name, piece in pairs(pack.pieces) do
  piece.color, piece.sprite = "#808080", patterns[name].shape
end

local LAST_LEVEL = 20

-- stylua: ignore
local ticks_per_row = luamino.steps {
  [0] = 53, 49, 45, 41, 37, 33, 28, 22, 17, 11,
  10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3,
}

function pack.speed(level, game)
  return game.tick_rate / ticks_per_row(hearts and level + 10 or level)
end

function pack.level(game) return math.min(game.lines // 10, LAST_LEVEL) end

-- The original's dealer tries to prevent three of a kind, but compares the pieces' numbers with a
-- bitwise or. So it rejects other pieces too, and deals the L least often.
local NUMBERS = { L = 0, J = 1, I = 2, O = 3, Z = 4, S = 5, T = 6 }
local last, last_but_one ---@type integer?, integer?

function pack.next_piece(game)
  local names, name = game.piece_names, nil
  for _ = 1, 3 do
    name = names[math.random(#names)]
    local is_known = NUMBERS[name] and last and last_but_one
    if not is_known or NUMBERS[name] | last | last_but_one ~= last_but_one then break end
  end
  last, last_but_one = NUMBERS[name], last
  return name
end

-- A sideways key stops a soft drop, and only the one that takes a piece all the way down scores.
local dropped_from ---@type integer?

function pack.action(name, game)
  if name ~= "down" then return nil end
  if game:held "left" or game:held "right" then return false end
  dropped_from = dropped_from or game.piece.y
end

joypad.favour_right(pack)

pack:on("spawn", function() dropped_from = nil end, "soft_drop")
pack:on("key", function(game)
  if not game:held "down" or game:held "left" or game:held "right" then dropped_from = nil end
end, "soft_drop")

-- The game ends with the second piece to lock where it entered, whether or not it overlaps.
local entered ---@type luamino.Falling?
local stuck_pieces = 0

---@param lock luamino.Lock
---@return boolean?
local function is_stuck(lock) return entered and lock.x == entered.x and lock.y == entered.y end

---@param lock luamino.Lock
---@return boolean?
local function is_fatal(lock)
  return lock.chain == 1 and is_stuck(lock) and stuck_pieces > 0 and #pack.top_out > 0
end

pack:on("spawn", function(game) entered = game.piece end, "top_out")
pack:on("lock", function(game, lock)
  if is_fatal(lock) then game:finish("lost", "A second piece locked where it entered.") end
  if is_stuck(lock) then stuck_pieces = stuck_pieces + 1 end
end, "top_out")

local points_for = luamino.steps { [0] = 0, 40, 100, 300, 1200 }
local MAX_SCORE = 999999

function pack.score(lock, game)
  if is_fatal(lock) then return 0 end
  local soft_rows = lock.chain == 1 and lock.y and dropped_from and dropped_from - lock.y or 0
  local points = points_for(lock.lines) * (game.level + 1) + math.max(0, soft_rows)
  return math.min(points, math.max(0, MAX_SCORE - game.score))
end

pack:on("lock", cheer.rows, "cheer")

return pack

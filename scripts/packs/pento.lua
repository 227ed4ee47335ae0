-- The eighteen pieces of five blocks, in a wider well.

local cheer = require "luamino.cheer"
local luamino = require "luamino"
local polyomino = require "luamino.polyomino"
local random = require "luamino.random"

local piece = polyomino.piece

local pack = luamino.pack {
  name = "Pento",
  about = "Eighteen awkward pieces of five blocks each, in a wider well.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. Every piece has "
    .. "five blocks, so leave room for awkward shapes. Hold keeps a piece for later. You lose "
    .. "when a new piece has no room.",
  figures = { "score", "lines", "level", "time" },
  revision = 1,

  well = { width = 12, height = 22, hidden = 6 },
  -- A small letter is the mirror image of the capital.
  pieces = {
    F = piece("#f0604a", ".##\n##.\n.#."),
    f = piece("#f0a08c", "##.\n.##\n.#."),
    I = piece("cyan", "#####"),
    L = piece("orange", "...#\n####"),
    l = piece("blue", "#...\n####"),
    N = piece("teal", "##..\n.###"),
    n = piece("#8fe3c8", "..##\n###."),
    P = piece("yellow", "##.\n###"),
    p = piece("gold", ".##\n###"),
    T = piece("purple", ".#.\n.#.\n###"),
    U = piece("pink", "#.#\n###"),
    V = piece("#7fb2ff", "#..\n#..\n###"),
    W = piece("lime", "#..\n##.\n.##"),
    X = piece("white", ".#.\n###\n.#."),
    Y = piece("magenta", "..#.\n####"),
    y = piece("#c9a6ff", ".#..\n####"),
    Z = piece("#d02c54", "##.\n.#.\n.##"),
    z = piece("green", ".##\n.#.\n##."),
  },
  kicks = polyomino.kicks(),
  next_piece = random.bag(),
  previews = 3,
  hold = true,
  lock_ticks = 40,
  lock_reset = 15,

  score = function(lock, game) return 100 * lock.lines ^ 2 * math.max(game.level, 1) end,
  level = function(game) return game.start_level + game.lines // 8 end,
  speed = function(level) return 0.7 * 1.2 ^ level end,

  theme = {
    background = "#261610",
    light = "#f04030",
    edge = "#e0a060",
    accent = "#ffc46b",
    blocks = "joined",
    backdrop = "bricks",
  },
  -- Five notes, and five beats to the bar.
  music = {
    tempo = 126,
    [[@1 v8 o5 l4 d f8 g8 a g f | d c8 d8 f2 r | g a8 >c8 d c< a | g f8 g8 a2 r |
      >d c8< a8 >c< a g | f g8 a8 d2 r | c d8 f8 g f c | d2. r2]],
    "@2 o3 l4 [d r a d a]2 [c r g c g]2 [d r a f a]2 c r g c g | d a d r2",
  },
}

pack:on("lock", cheer.rows, "cheer")

pack.bot = require("luamino.core.trained").pento

return pack

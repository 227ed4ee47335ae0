-- The default rules: seven pieces, and turns that need room to sweep.

local cheer = require "luamino.cheer"
local luamino = require "luamino"

local forbidden =
  luamino.option("forbidden", { label = "Turns need room to sweep", default = true })

---Pieces enter at the top, with their picture's left edge this far from the middle of the well.
---@param columns integer
---@param facing? string
---@return luamino.Spawn
local function from_middle(columns, facing)
  return { facing = facing, x = function(well) return well.width // 2 + columns end }
end

local pieces = {}

-- A piece with one `shape` turns about the middle of its picture.
pieces.J = { color = "blue", spawn = from_middle(0), shape = ".#.\n.#.\n##." }
pieces.L = { color = "orange", spawn = from_middle(0), shape = ".#.\n.#.\n.##" }
pieces.T = { color = "purple", spawn = from_middle(0), shape = "...\n###\n.#." }

-- A piece with `facings` goes from each picture to the next.
pieces.S = {
  color = "green",
  spawn = from_middle(-1, "flat"),
  facings = luamino.facings [[
    flat  tall
    ...   #..
    .##   ##.
    ##.   .#.
  ]],
}

pieces.Z = {
  color = "red",
  spawn = from_middle(0, "flat"),
  facings = luamino.facings [[
    flat  tall
    ...   ..#
    ##.   .##
    .##   .#.
  ]],
}

pieces.I = {
  color = "cyan",
  spawn = from_middle(-1, "start"),
  facings = luamino.facings [[
    flat  tall
    ....  .#..
    ####  .#..
    ....  .#..
    ....  .#..
  ]],
}

-- The I enters one column right of where it later stands, and never returns there.
pieces.I.facings.start = { shape = "..#.\n..#.\n..#.\n..#.", cw = "flat", ccw = "flat" }

-- The O has one facing, so it does not turn.
pieces.O = { color = "yellow", spawn = from_middle(1), facings = { ["0"] = { shape = "##\n##" } } }

local pack = luamino.pack {
  name = "Classic",
  about = "Seven pieces and plain rules: fill rows to clear them, as the game slowly speeds up.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. More rows at once "
    .. "score more. A piece cannot turn past a block that is in its way. You lose when a new "
    .. "piece has no room.",
  figures = { "score", "lines", "level", "time" },
  revision = 1,

  well = { width = 10, height = 22 },
  pieces = pieces,
  forbidden = forbidden and "swept",

  -- 1, 4, 9 or 16 points.
  score = function(lock) return lock.lines ^ 2 end,

  level = function(game) return game.start_level + game.lines // 10 end,

  -- In rows a second: each level is a quarter faster than the last.
  speed = function(level) return 1.25 ^ level end,
  drop_speed = 90,

  theme = { background = "#0b1626", edge = "#58c4dc", blocks = "joined", backdrop = "panes" },
}

pack:on("lock", cheer.rows, "cheer")

pack.bot = require("luamino.core.trained").classic

return pack

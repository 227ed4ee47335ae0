-- Every shape up to a size that you choose, worked out as the pack loads.

local cheer = require "luamino.cheer"
local luamino = require "luamino"
local polyomino = require "luamino.polyomino"

local largest = luamino.option("cells", { label = "Largest piece", default = 5, min = 1, max = 6 })

-- stylua: ignore
local COLORS = {
  "white", "pink", "teal", "lime", "cyan", "orange", "blue", "green", "purple", "red", "yellow", "magenta", "gold",
}

-- A piece is named for its size and its place among those of that size, as `4.2` is.
local pieces, count = {}, 0
for cells = 1, largest do
  for i, shape in ipairs(polyomino.all(cells)) do
    pieces[cells .. "." .. i] = polyomino.piece(COLORS[count % #COLORS + 1], shape)
    count = count + 1
  end
end

local pack = luamino.pack {
  name = "Poly",
  about = "Pieces of every shape, from a single block up to the size that you choose.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. The pieces come in "
    .. "many sizes. Use the small ones to mend the gaps that the large ones leave. You lose "
    .. "when a new piece has no room.",
  figures = { "score", "lines", "level", "time" },
  revision = 1,

  well = { width = 10, height = 22, hidden = 6 },
  pieces = pieces,
  kicks = polyomino.kicks(),
  previews = 3,
  hold = true,
  lock_ticks = 30,
  lock_reset = 15,

  score = function(lock, game) return 100 * lock.lines ^ 2 * math.max(game.level, 1) end,
  level = function(game) return game.start_level + game.lines // 10 end,
  speed = function(level) return 1.2 ^ level end,

  theme = {
    background = "#0c1e3c",
    edge = "#6aa8e8",
    accent = "#8fe0ff",
    blocks = "joined",
    backdrop = "checks",
  },
  -- Figures of three, four and six notes go round together.
  music = {
    tempo = 108,
    "@5 v7 o5 l8 [e g b]8 [e a >c<]8 [d g b]8 [d f+ a]8",
    "@4 v8 o4 l4 [b r g e]3 [>c< r a e]3 [b r >d< g]3 [a r f+ d]3",
    "@2 o3 l4 [e r e <b> e r]2 [<a r a> e <a> r]2 [<g r g> d <g> r]2 [d r d <a> d r]2",
  },
}

-- There are far more big shapes than small ones, so the size is drawn first.
---@type string[][]
local by_size = {}

pack:on("start", function(game)
  local last_size
  for _, name in ipairs(game.piece_names) do
    local size = name:match "^%d+" or name
    if size ~= last_size then table.insert(by_size, {}) end
    table.insert(by_size[#by_size], name)
    last_size = size
  end
end, "deal")

function pack.next_piece(game)
  local names = by_size[game:random(#by_size)]
  return names[game:random(#names)]
end

pack:on("lock", cheer.rows, "cheer")

return pack

-- Match three gems of a colour in any direction. Full rows mean nothing here.

local garbage = require "luamino.garbage"
local gravity = require "luamino.gravity"
local luamino = require "luamino"
local match = require "luamino.match"

local colors = luamino.option("colors", { label = "Colours", default = 5, min = 3, max = 6 })

local GEMS = { "red", "green", "blue", "yellow", "purple", "orange" }

-- Each colour is a kind of block, which a picture places by its first letter.
local blocks, marks = {}, {}
for i = 1, colors do
  blocks[GEMS[i]], marks[i] = { color = GEMS[i] }, GEMS[i]:sub(1, 1)
end

-- There is a piece for every column of three. Turning it moves the colours round.
local pieces = {}
for _, a in ipairs(marks) do
  for _, b in ipairs(marks) do
    for _, c in ipairs(marks) do
      local sheet = "0 1 2\n A C B\n B A C\n C B A"
      local facings = luamino.facings((sheet:gsub("%u", { A = a, B = b, C = c })))
      pieces[a .. b .. c] = { color = "white", facings = facings }
    end
  end
end

local pack = luamino.pack {
  name = "Gems",
  about = "Line up three gems of a colour, in any direction. Those above fall, and may line up "
    .. "too.",
  help = "The turn key changes the order of the falling gems. Line up three of a colour, across, "
    .. "up or diagonally, to clear them. Those above fall, and score more if they line up too. "
    .. "You lose when the gems reach the top.",
  figures = { "score", "chain", "level", "time" },
  revision = 1,

  well = { width = 6, height = 13, hidden = 3 },
  blocks = blocks,
  pieces = pieces,
  lock_ticks = 20,
  clear_ticks = 20,

  level = function(game) return game.start_level + game.lines // 12 end,
  speed = function(level) return 1.2 ^ level end,

  theme = {
    background = "#1c0c34",
    edge = "#d9b25a",
    accent = "#ffd98a",
    blocks = "gem",
    backdrop = "stars",
  },
  music = {
    tempo = 112,
    [[@5 v9 o5 l8 g4 e- g >c4< | b-4 g e- g4 | a-4 f a- >c4< | b4. a- g4 |
      g4 >c d e-4< | >d4< b- f b-4 | a- g f e- d4 | c2 r4]],
    [[@2 v10 o3 l4 c g g | e- b- b- | f >c c< | g >d d< |
      c g g | <b-> f f | f a- g | c g c]],
  },
}

local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

function pack.find_clear(game)
  local cells, runs = {}, 0
  for y = 1, game.height + game.hidden do
    for x = 1, game.width do
      local gem = game:get(x, y)
      for _, step in ipairs(blocks[gem] and DIRECTIONS or {}) do
        local dx, dy = step[1], step[2]
        if game:get(x - dx, y - dy) == gem and game:get(x + dx, y + dy) == gem then
          runs = runs + 1
          for i = -1, 1 do
            cells[#cells + 1] = { x + i * dx, y + i * dy }
          end
        end
      end
    end
  end
  return match.clear(game, cells, runs)
end

pack:on("clear", function(game) gravity.cells(game) end, "gravity")

function pack.score(lock, game)
  if lock.chain > 1 then game:say("Chain " .. lock.chain) end
  return 10 * #lock.cleared * lock.chain * math.max(game.level, 1)
end

-- Rows from below would lie out of reach, and leave gems hanging over their gaps.
pack.versus = {
  garbage = function(stones, game) garbage.scatter(game, stones) end,
  meter = 6 * 13,
}

pack.bot = require("luamino.core.trained").gems
pack.bot.clears = { line = 3, directions = { "across", "up", "diagonal" }, beside = { "garbage" } }

return pack

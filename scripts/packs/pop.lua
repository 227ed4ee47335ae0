-- Tap a group of one colour to pop it. Larger groups score far more.

local cursor = require "luamino.cursor"
local gravity = require "luamino.gravity"
local groups = require "luamino.groups"
local luamino = require "luamino"

local COLORS = { "red", "yellow", "green", "blue" }

local pack = luamino.pack {
  name = "Pop",
  about = "Tap a group of one colour to pop it. Larger groups score far more.",
  help = "Tap two or more of a colour that touch. Two score 2 and ten score 90, so let the groups "
    .. "grow. The game ends when no group is left, and an empty board wins 1,000 more.",
  revision = 1,

  falling = false,
  well = { width = 9, height = 11, hidden = 0 },
  figures = { "score", "Left" },
  score = function(lock) return #lock.cleared * (#lock.cleared - 1) end,
  bot = { score = { pairs_across = 350, pairs_up = 350 } },

  theme = { background = "#173a5e", grid = false, blocks = "blob", backdrop = "dots" },
  music = {
    tempo = 104,
    "@5 v8 o5 l8 c e g e a4 g4 | f a >c< a g2 | e g >c d e4 c4< | a g e d c2",
    "@2 v9 o3 l4 c g c g | f a e g | c g a e | f g c2",
  },
}
for _, color in ipairs(COLORS) do
  pack.blocks[color] = { color = color }
end

-- The groups that can be popped, the one at each cell, and the one that has been tapped.
local poppable, group_at, tapped = {}, {}, nil

pack:on("start", function(game)
  game:clear() -- finds nothing, and then fires `settle`
  if game:get(1, 1) then return end -- a test has given the board
  for i = 0, game.width * game.height - 1 do
    game:set(i % game.width + 1, i // game.width + 1, COLORS[game:random(#COLORS)])
  end
end, "board")

pack:on("settle", function(game)
  local left = 0
  poppable, group_at = {}, {}
  for _, group in ipairs(groups.find(game, "color")) do
    left = left + #group
    if #group > 1 then table.insert(poppable, group) end
    for _, block in ipairs(#group > 1 and group or {}) do
      group_at[block[1] .. ":" .. block[2]] = group
    end
  end
  game:show("Left", left)
  if left == 0 then
    game:add_score(1000)
    game:finish("won", "You emptied the board.")
  elseif #poppable == 0 then
    game:finish("no more groups", "No two of a colour touch.")
  end
end, "goal")

---@type fun(game: luamino.Game, x: integer?, y: integer?)
local function pop(game, x, y)
  tapped = x and group_at[x .. ":" .. y]
  if not tapped then return end
  game:clear()
  game:end_move()
end

function pack.find_clear(game)
  local group = tapped
  tapped = nil
  if group then return { cells = group, lines = 1 } end
  gravity.cells(game)
  gravity.columns(game)
end

pack:on("clear", function(game, lock)
  local size = #lock.cleared
  local tier = size >= 15 and "great" or size >= 7 and "good" or "quiet"
  game:cheer { text = "+" .. pack.score(lock, game), tier = tier }
end, "cheer")

pack:on("pointer", function(game, at)
  local group = at.area and at.phase ~= "release" and group_at[at.x .. ":" .. at.y]
  game:mark("group", group and { cells = group } or nil)
  if at.phase == "release" then pop(game, at.x, at.y) end
end, "pop")

cursor.new(pack, { label = "Pop", press = pop })

function pack.find_moves()
  local moves = {}
  for i, group in ipairs(poppable) do
    moves[i] = ("tap:well:%d:%d"):format(group[1][1], group[1][2])
  end
  return moves
end

return pack

-- Forty fixed boards: empty the well with the pieces that you are given.

local cheer = require "luamino.cheer"
local luamino = require "luamino"
local srs = require "luamino.srs"

-- stylua: ignore
local PUZZLES = {
  { name = "Square peg",   queue = "O",     rows = { "##..##", "##..##" } },
  { name = "Four at once", queue = "I",     rows = { "#####.", "#####.", "#####.", "#####." } },
  { name = "Twins",        queue = "LL",    rows = { "#....#", "#....#" } },
  { name = "Corkscrew",    queue = "S",     rows = { "###..#", "##..##" } },
  { name = "T-spin",       queue = "TI",    rows = { "##....", "#...##", "##.###" } },
  { name = "Under cover",  queue = "LO",    rows = { "###...", "#....." } },
  { name = "Stairs",       queue = "TJS",   rows = { "#.....", "##....", "###..." } },
  { name = "Three Ts",     queue = "TTT",   rows = { "##....", "#....#", "#.####", "#..###", "#.####" } },
  { name = "The box",      queue = "LTSZ",  rows = { "##....", "##....", "##....", "##...." } },
  { name = "Clean sweep",  queue = "JLTZO", rows = { "......", "#.....", "#.....", "#....#" } },

  -- From here the puzzles grow from three pieces to six, and each is harder to solve by luck.
  { name = "Hook",         queue = "LOJ",    rows = { "##....", "#.....", "#..###", "##.###" } },
  { name = "Letterbox",    queue = "LOO",    rows = { "####..", "###...", "#.....", "####.." } },
  { name = "Keyhole",      queue = "SSO",    rows = { "##..##", "#....#", "##..##", "#....#" } },
  { name = "Ledge",        queue = "JTL",    rows = { "...###", ".....#", "..####", "..####" } },
  { name = "Chimney",      queue = "JJO",    rows = { "##..##", "##..##", "#....#", "#....#" } },
  { name = "Fangs",        queue = "LSJI",   rows = { "##..##", "#....#", "#....#" } },
  { name = "Crane",        queue = "ZILO",   rows = { "####..", "#.....", "#.....", "##...." } },
  { name = "Shelves",      queue = "TOLJ",   rows = { "###...", "#.....", "###...", "#....." } },
  { name = "Boot",         queue = "IJOL",   rows = { "##....", "##....", "####.." } },
  { name = "Pocket",       queue = "LSTT",   rows = { "#...##", "#....#", "##..##", "##.###" } },
  { name = "Arrowhead",    queue = "TLJL",   rows = { "#...##", "...###", "#...##", "##.###" } },
  { name = "Canyon",       queue = "JSLT",   rows = { "#....#", "#....#", "#....#", "#....#" } },
  { name = "Slide",        queue = "TILO",   rows = { "#.....", "###...", "####.." } },
  { name = "Goalposts",    queue = "JJIOO",  rows = { ".#..#.", ".#..#." } },
  { name = "Snail",        queue = "LTJSZ",  rows = { "####..", "#..#..", "#.....", "###..." } },
  { name = "Island",       queue = "JOLIT",  rows = { "..##..", "..##.." } },
  { name = "Throne",       queue = "LTZLO",  rows = { "#.....", "#.....", "####..", "####.." } },
  { name = "Arch",         queue = "JLSIZ",  rows = { "##..##", "#....#", "#....#", "#....#" } },
  { name = "Cave",         queue = "STLIO",  rows = { "..####", ".....#", "....##", "...###" } },
  { name = "Bowl",         queue = "LTLSO",  rows = { "#....#", "#....#", "#....#", "##..##" } },
  { name = "Flag",         queue = "JTLZT",  rows = { "##....", "#.....", "#....." } },
  { name = "Signpost",     queue = "IOJTO",  rows = { ".###..", "..#..." } },
  { name = "Anvil",        queue = "JLZLTT", rows = { ".####.", "..##..", "..##..", ".####." } },
  { name = "Switchback",   queue = "JZLITJ", rows = { "###...", "#.....", "...###", ".....#", "..####" } },
  { name = "Pyramid",      queue = "JSITLZ", rows = { "..##..", ".####." } },
  { name = "Pillar",       queue = "JLJTIO", rows = { "..##..", "..##..", "..##.." } },
  { name = "Comb",         queue = "JLZILT", rows = { "#.#.#.", "#.#.#." } },
  { name = "Hourglass",    queue = "SLTSTO", rows = { "#....#", "##..##", "##..##", "#....#" } },
  { name = "Valley",       queue = "TZOTIJ", rows = { "#....#", "##..##" } },
  { name = "Blank page",   queue = "TILSJI", rows = { "......" } },
}

local number = luamino.option(
  "puzzle",
  { label = "Puzzle, or 0 to choose", default = 1, min = 0, max = #PUZZLES }
)
-- A well shows behind the choice too.
local puzzle = PUZZLES[number] or PUZZLES[9]

local pack = luamino.pack {
  name = "Puzzle",
  about = "Empty the well with the pieces that you are given. Nothing falls or locks until you drop it.",
  help = "Fill every row, so that the well is empty when your pieces are used up. Some pieces "
    .. "must be lowered first, and then slid or turned into place. Undo takes a piece back.",
  figures = { "Puzzle", "Solved", "time" },
  revision = 1,
  demo = false,

  well = { width = 6, height = 10, hidden = 4 },
  pieces = srs.pieces(),
  previews = math.max(4, #puzzle.queue - 1),
  spawn_drop = 2,
  speed = 0,
  lock_ticks = math.huge,
  rank = "time",

  theme = {
    background = "#ece2cc",
    well = "#fbf6ea",
    edge = "#8a6c48",
    accent = "#a8482a",
    blocks = "joined",
    backdrop = "dots",
  },
  music = {
    tempo = 76,
    "@5 v7 o5 l4 e g b2 | a f+ d2 | e g >c< b | a2 r2 | g b >d2< | >c< a e2 | f+ a g f+ | g2 r2",
    "@4 v7 o3 l4 e b >e< b | d a >d< a | c g >e< g | d a >f+< a |"
      .. "g >d g d< | a >e a e< | d a >c< a | g >d< g r",
  },
}

pack:on("start", function(game)
  game:show("Puzzle", number > 0 and ("%d. %s"):format(number, puzzle.name) or nil)
  for i = #puzzle.rows, 1, -1 do
    -- A wider well is filled in at the right, and a narrower one loses those columns.
    local row = (puzzle.rows[i] .. ("#"):rep(game.width)):sub(1, game.width)
    for x in row:gmatch "()#" do
      game:set(x --[[@as integer]], #puzzle.rows + 1 - i, "garbage")
    end
  end
end, "board")

-- The game is lost when the pieces run out.
local dealt = 0

function pack.next_piece()
  dealt = dealt + 1
  return dealt <= #puzzle.queue and puzzle.queue:sub(dealt, dealt) or nil
end

require("luamino.needs").declare_set_pieces(pack)

pack:on("clear", function(game, lock)
  if not lock.all_clear then return end
  game:finish("won", "You emptied the well.")
  local is_last = number == #PUZZLES
  game:next {
    label = is_last and "All puzzles" or "Next puzzle",
    options = { puzzle = is_last and 0 or number + 1 },
  }
end, "goal")

---@param game luamino.Game
---@param solved table<string, any> by the puzzles' numbers
---@return string
local function show_progress(game, solved)
  local count = 0
  for n = 1, #PUZZLES do
    if solved[tostring(n)] then count = count + 1 end
  end
  local progress = ("%d of %d"):format(count, #PUZZLES)
  game:show("Solved", progress)
  game:save("progress", progress)
  return progress
end

pack:on("start", function(game)
  local solved, cards = game.saved, {}
  local progress = show_progress(game, solved)
  if number > 0 then return end
  for n, each in ipairs(PUZZLES) do
    cards[n] = { title = tostring(n), picture = table.concat(each.rows, "\n") }
    if solved[tostring(n)] then
      cards[n].note, cards[n].color = "★", "green"
    end
  end
  game:ask(
    { title = "Choose a puzzle", text = progress .. " solved", cards = cards },
    function(_, n) game:next { options = { puzzle = n }, now = true } end
  )
end, "progress")

pack:on("clear", function(game, lock)
  if not lock.all_clear then return end
  local solved = game.saved
  solved[tostring(number)] = true
  game:save(tostring(number), true)
  show_progress(game, solved)
end, "progress")

pack:on("lock", cheer.rows, "cheer")

return pack

-- Forty-two short stages that teach the games in turn, with stars to earn and bots to beat.

local garbage = require "luamino.garbage"
local journey = require "luamino.journey"

local SLOW = { speed = 0.8 }

--- Returns a change that puts rows of garbage in one seat's well at the start.
---@param seat integer
---@param rows integer
---@return fun(pack: luamino.Pack)
local function buried(seat, rows)
  return function(pack)
    local put = garbage.putter(pack)
    pack:on("start", function(game)
      if game.seat == seat then put(game, rows) end
    end)
  end
end

--- Leaves out the puzzle pack's own count of what is solved.
---@param pack luamino.Pack
local function without_progress(pack)
  pack:off "progress"
  pack.figures = {}
end

-- stylua: ignore
local FIRST_STEPS = { name = "First steps", color = "cyan",
  { name = "Slide", rules = SLOW, queue = "O",
    lesson = "Move the piece left or right until its outline is in the gap, and then drop it. "
      .. "A row with no gaps clears.",
    board = "..######## ..######## ########.. ########..",
    goal = { lines = 4 }, stars = { "pieces", 7, 2 } },
  { name = "Turn", rules = SLOW, queue = "T",
    lesson = "A piece turns a quarter at a time. Turn it twice, and it points down.",
    board = "#...###### ##.####### ######...# #######.##",
    goal = { lines = 4 }, stars = { "pieces", 7, 2 } },
  { name = "Hold", rules = SLOW, queue = "S O O O O O",
    lesson = "Hold puts a piece aside for later, and brings the next. The green one fits nowhere.",
    board = "####..#### ####..#### #..####### #..#######",
    goal = { lines = 4 }, stars = { "pieces", 7, 2 } },
  { name = "Keep it flat", rules = SLOW,
    lesson = "Now all seven pieces come. Keep the top level, and cover no empty cell.",
    goal = { lines = 8 }, stars = { "pieces", 30, 23 } },
  { name = "Four at once", rules = SLOW, task = "Clear four rows at once, twice",
    lesson = "Keep one column open and fill the rest. The long piece then clears four rows.",
    board = "#####..... #######... " .. ("#########. "):rep(6),
    goal = { quads = 2 }, stars = { "pieces", 40, 20 } },
  { name = "Look ahead",
    lesson = "The panel shows what comes next. Choose its place while this piece is still moving.",
    goal = { lines = 15 }, stars = { "seconds", 100, 50 } },
  { name = "Moss", opponent = { name = "Moss", level = 1 }, change = buried(2, 9),
    lesson = "Clear two rows or more, and grey rows rise in your rival's well. Moss has overslept, "
      .. "and starts half buried.",
    stars = { "seconds", 90, 30 } },
}

-- stylua: ignore
local OLD_MACHINES = { name = "Old machines", color = "orange",
  { name = "Room to swing", pack = "classic",
    lesson = "Here a piece cannot turn past a block. Turn it while it is still high.",
    goal = { lines = 12 }, stars = { "pieces", 44, 35 } },
  { name = "No shadow", pack = "retro", rules = { start_level = 3 },
    lesson = "Nothing shows where the piece will land, and it sticks at once. More rows at a time "
      .. "pay far more.",
    goal = { lines = 12 }, stars = { "score", 4000, 9000 } },
  { name = "Pocket size", pack = "handheld", rules = { start_level = 3 },
    lesson = "The well is short, and a held key is slow. Tapping is quicker.",
    goal = { lines = 12 }, stars = { "score", 3500, 7000 } },
  { name = "The climb", pack = "arcade",
    lesson = "Each piece and each row is a level, but only a row takes you past 99.",
    goal = { level = 100 }, stars = { "seconds", 220, 150 } },
  { name = "Five blocks", pack = "pento", rules = SLOW,
    lesson = "Bigger pieces leave gaps. Put a gap where the next clear will uncover it.",
    goal = { lines = 8 }, stars = { "pieces", 32, 24 } },
  { name = "Two minutes", goal = { seconds = 120 }, task = "Score for two minutes",
    lesson = "Four rows at once score double what they do one by one, and more again if you "
      .. "make two such clears running.",
    stars = { "score", 10000, 30000 } },
  { name = "Tock", opponent = { name = "Tock", level = 1 }, rules = { hold = false, previews = 1 },
    lesson = "Tock keeps to the old ways: no hold for either of you, and one piece in view.",
    stars = { "seconds", 130, 60 } },
}

-- stylua: ignore
local COLOURS = { name = "Colours", color = "pink",
  { name = "Three in a line", pack = "gems", options = { colors = 4 },
    lesson = "Rows mean nothing here. Line up three of a colour across, up or aslant.",
    goal = { score = 1500 }, stars = { "pieces", 42, 29 } },
  { name = "Four that touch", pack = "blobs", options = { colors = 3 }, task = "Pop 10 groups",
    lesson = "Four blobs of a colour pop, in any shape, so long as they touch.",
    goal = { lines = 10 }, stars = { "pieces", 34, 25 } },
  { name = "A chain of three", pack = "blobs", queue = "bb ry gg rb yy gr",
    lesson = "When blobs pop, those above fall and may pop too. Stand the blue pair on the lone "
      .. "blue, and then touch the reds.",
    board = ".gb... .rg... .rg... .rgb..",
    goal = { chain = 3 }, stars = { "pieces", 8, 2 } },
  { name = "Germs", pack = "capsules", task = "Clear the bottle of germs",
    lesson = "Four of a colour in a line clear, and a germ counts as one of them.",
    goal = { level = 1 }, stars = { "pieces", 28, 13 } },
  { name = "Squares", pack = "scanline", task = "Sweep away 20 squares",
    lesson = "Make squares of one colour, and the moving line takes them. Squares may overlap.",
    goal = { lines = 20 }, stars = { "pieces", 34, 23 } },
  { name = "Save it up", pack = "pop",
    lesson = "A big group scores far more than two small ones. Pop other colours to join it up.",
    goal = { score = 300 }, stars = { "pieces", 20, 9 } },
  { name = "Jelly", pack = "blobs", options = { colors = 3 }, opponent = { name = "Jelly", level = 1 },
    lesson = "Chains drop grey blobs on your rival. Jelly plays with only three colours, so chains "
      .. "come easily to you both.",
    stars = { "seconds", 130, 60 } },
}

-- stylua: ignore
local CRAFT = { name = "Craft", color = "green",
  { name = "Dig", mods = { "dig" }, options = { depth = 6 }, task = "Clear all the grey rows",
    lesson = "Find the next gap down, and put nothing over it.",
    stars = { "pieces", 24, 13 } },
  { name = "Tuck", pack = "puzzle", options = { puzzle = 6 }, change = without_progress,
    lesson = "A piece that has landed can still move. Lower it gently, and turn it in under the roof.",
    task = "Empty the well", stars = { "seconds", 60, 20 } },
  { name = "T-spin", rules = SLOW, queue = "T", task = "Clear rows with a T-spin",
    lesson = "Point the T to the right, lower it gently into the notch, and turn it clockwise "
      .. "once more. It twists in where it could not fall.",
    board = "###....... ##...##### ###.######",
    goal = { spins = 1 }, stars = { "pieces", 5, 1 } },
  { name = "Combo", mods = { "combo" }, rules = SLOW,
    lesson = "The gap is four wide, so every piece can fill a row. Use Hold to keep the run alive.",
    goal = { streak = 6 }, stars = { "pieces", 24, 11 } },
  { name = "Nothing left", pack = "puzzle", options = { puzzle = 9 }, change = without_progress,
    lesson = "Four pieces fill this box exactly. Work out where the last one goes first.",
    task = "Empty the well", stars = { "seconds", 120, 40 } },
  { name = "Rising", mods = { "survival" }, options = { interval = 7 },
    lesson = "Grey rows rise from below. Stay low, and clear them as they come.",
    goal = { seconds = 90 }, stars = { "lines", 22, 40 } },
  { name = "Burrow", opponent = { name = "Burrow", level = 2 }, options = { mess = 100 },
    change = buried(1, 4),
    lesson = "Every grey row has its gap in a new place, and Burrow has started you on four.",
    stars = { "seconds", 150, 65 } },
}

-- stylua: ignore
local ODDITIES = { name = "Oddities", color = "purple",
  { name = "Tray", pack = "tray", task = "Clear 10 rows or columns",
    lesson = "Nothing falls. Drag the pieces in, and keep a space free for the big ones.",
    goal = { lines = 10 }, stars = { "pieces", 34, 25 } },
  { name = "Swap", pack = "swap",
    lesson = "Swap two neighbours to line up three. What falls into a new line scores far more.",
    goal = { score = 1500 }, stars = { "pieces", 75, 42 } },
  { name = "Landslide", mods = { "cascade" }, rules = SLOW, queue = "I O L T J S Z",
    lesson = "After a clear, loose blocks fall. Stand the long piece at the right, and see what "
      .. "drops into the gap below.",
    board = "..#....... #########. ##.#######",
    goal = { chain = 2 }, stars = { "pieces", 10, 1 } },
  { name = "Bombs", mods = { "bombs", "dig" }, options = { every = 3, depth = 9 },
    lesson = "Clear a row with a bomb in it, and the blast digs for you.",
    task = "Clear all the grey rows", stars = { "pieces", 36, 20 } },
  { name = "Giants", mods = { "big" }, rules = SLOW,
    lesson = "Every block is doubled, so the well fills fast. Keep the pieces in step with each other.",
    goal = { lines = 20 }, stars = { "pieces", 22, 15 } },
  { name = "All sorts", pack = "poly", rules = SLOW,
    lesson = "Pieces of every size come. Keep a small one in Hold for mending gaps.",
    goal = { lines = 10 }, stars = { "pieces", 50, 37 } },
  { name = "Magpie", mods = { "items" }, options = { item_lines = 3 },
    opponent = { name = "Magpie", level = 2 },
    lesson = "Every three rows earn an item. Magpie hoards them, so use yours.",
    stars = { "seconds", 170, 80 } },
}

-- stylua: ignore
local SUMMIT = { name = "The summit", color = "gold",
  { name = "The zone", mods = { "zone" }, rules = SLOW, queue = "O J J I I O L L",
    lesson = "Your gauge is full. Press Zone: full rows then pile up, and clear together when it ends.",
    board = ("########.. "):rep(10),
    change = function(pack) pack:on("start", function(game) game:add_lines(32) end) end,
    goal = { rows_at_once = 5 }, stars = { "rows_at_once", 8, 10 } },
  { name = "From memory", mods = { "invisible" }, options = { fade = 3 }, rules = SLOW,
    lesson = "Blocks fade. A flat stack is easy to remember, and the outline still tells the truth.",
    goal = { lines = 8 }, stars = { "pieces", 34, 24 } },
  { name = "Spite", mods = { "spite" }, rules = SLOW,
    lesson = "You always get the worst piece. Build so that even the worst one clears a row.",
    goal = { lines = 2 }, stars = { "pieces", 28, 20 } },
  { name = "Twist again", rules = SLOW,
    lesson = "Build the notch yourself: a gap three wide over a gap of one, and then a roof at one side.",
    goal = { spins = 2 }, stars = { "pieces", 45, 18 } },
  { name = "No time to fall", pack = "master", options = { course = "instant" },
    rules = { lock_ticks = 120 },
    lesson = "Pieces land at once. Keep the middle highest, so that they can slide to either side.",
    goal = { lines = 10 }, stars = { "pieces", 44, 31 } },
  { name = "Forty", goal = { lines = 40 }, rules = { speed = 1 },
    lesson = "The sprinter's distance. Hold a key to reach a wall, and never turn three times.",
    stars = { "seconds", 200, 110 } },
  { name = "Zenith", opponent = { name = "Zenith", level = 3 }, options = { cap = 20 },
    lesson = "At the top there is no shelter: an attack comes in whole, however large it is.",
    stars = { "seconds", 180, 85 } },
}

return journey.pack {
  name = "Journey",
  about = "Learn the games one short stage at a time. Earn stars, and beat a bot at the end of each "
    .. "chapter.",
  revision = 1,
  theme = { background = "#0c2238", accent = "#ffd166", backdrop = "stars" },
  chapters = { FIRST_STEPS, OLD_MACHINES, COLOURS, CRAFT, ODDITIES, SUMMIT },
}

local test = require "luamino.test"

-- On this seed, the first three pieces are a Dot, a flat Pair and one more.
local SEED = 1540

---@param board? string
local function start(board) return test.start { seed = SEED, board = board } end

---@param slot integer
---@param x integer
---@param y integer
local function drag(slot, x, y)
  return ("press:tray:%d:3 drag:well:%d:%d release "):format(6 * slot - 3, x, y)
end

test.case("a piece is dragged from the tray, and scores its blocks", function()
  local game = start():play(drag(2, 3, 1))
  game:expect { board = "..PP....", score = 2, locked = 1, marks = { ["slot 2"] = false } }
end)

test.case("a piece that does not fit, or is let go outside, goes back", function()
  local game = start("...#...."):play(drag(2, 3, 1) .. drag(2, 8, 2) .. drag(2, 0, 2))
  game:play("press:tray:9:3 drag release"):expect { board = "...#....", locked = 0 }
  assert(game.marks["slot 2"])
end)

test.case("a drag shows where the piece would go, and what it would clear", function()
  local game = start("######.."):play "press:tray:9:3 drag:well:7:1"
  game:expect { marks = { ghost = { { 7, 1 }, { 8, 1 } } } }
  assert(#game.marks.lines == 8)
end)

test.case("a row and a column clear together, and nothing falls", function()
  local game = start(("#.......\n"):rep(6) .. "#......#\n.#######")
  game:play(drag(1, 1, 1) .. "tick*14")
  game:expect { lines = 2, score = 1 + 10 * 2 * 2, board = ".......#\n........" }
end)

test.case("a second clear in a row is a combo", function()
  local game = start "#.......\n######..\n#######."
  game:play(drag(1, 8, 1) .. "tick*14 " .. drag(2, 7, 2) .. "tick*14")
  game:expect { score = 1 + 10 + 2 + 20, shown = { Combo = 2 } }
end)

test.case(
  "an empty board scores 300",
  function() start("#######."):play(drag(1, 8, 1)):expect { score = 1 + 10 + 300 } end
)

test.case("the tray is filled again once it is empty", function()
  local game = start():play(drag(1, 8, 8) .. drag(2, 1, 8))
  game:expect { marks = { ["slot 1"] = false, ["slot 2"] = false } }
  game:play(drag(3, 1, 1))
  assert(game.marks["slot 1"] and game.marks["slot 2"] and game.marks["slot 3"])
end)

test.case("the game ends when no piece fits", function()
  local game = test.start { size = { 4, 4 }, board = "#.#.\n.#.#\n#.#.\n.#.#" }
  for slot = 1, 3 do
    game:play(drag(slot, 1, 1) .. drag(slot, 4, 4) .. drag(slot, 3, 1) .. "tick*14")
  end
  game:expect { outcome = "lost", reason = "None of your pieces fits." }
end)

test.case("the keys choose a piece, and place it", function()
  local game = start():play "+down -down +cw -cw +down tick*30 -down +pick"
  game:expect { board = "...PP..." }
end)

test.case("the keys keep a piece in the well after the pointer has chosen it", function()
  local game = start():play "press:tray:9:3 release +right tick*90 -right"
  game:expect { marks = { cursor = { { 7, 4 }, { 8, 4 } } } }
end)

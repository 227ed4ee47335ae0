local test = require "luamino.test"

---@param board string
local function start(board) return test.start { size = { 4, 4 }, board = board } end

test.case(
  "a game begins on a full board",
  function() test.start():expect { shown = { Left = 99 }, outcome = false } end
)

test.case("a group pops, and scores by its size", function()
  local game = start [[
    ggb.
    rrrb
    rbyy
  ]]
  game:play("tap:well:2:2"):expect { score = 4 * 3, locked = 1, board = [[
    .gbb
    gbyy
  ]] }
end)

test.case(
  "an empty column closes up",
  function() start("grbb\ngryy"):play("tap:well:2:1"):expect { board = "gbb.\ngyy." } end
)

test.case("a lone block and an empty cell do nothing", function()
  local game = start("rgbb"):play "tap:well:1:1 tap:well:4:4 tap"
  game:expect { board = "rgbb", locked = 0 }
end)

test.case("a press marks the group, and moving off it before the release spares it", function()
  local game = start("rrbb"):play "press:well:1:1"
  game:expect { marks = { group = { { 1, 1 }, { 2, 1 } } } }
  game:play("drag release"):expect { marks = { group = false }, board = "rrbb" }
end)

test.case("the game ends when no two of a colour touch", function()
  local game = start("rgbb"):play "tap:well:3:1"
  game:expect { outcome = "no more groups", reason = "No two of a colour touch." }
end)

test.case(
  "an empty board wins 1,000 more",
  function()
    start("rbbr"):play("tap:well:2:1 tap:well:1:1"):expect { outcome = "won", score = 1004 }
  end
)

test.case("the first key shows the cursor, and the pointer hides it", function()
  local game = start("rrbb"):play "+pick -pick"
  game:expect { marks = { cursor = { { 2, 2 } } }, locked = 0 }
  game:play("+down -down +down -down +pick"):expect { board = "bb.." }
  game:play("press:well:4:4"):expect { marks = { cursor = false } }
end)

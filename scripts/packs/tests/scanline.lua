local test = require "luamino.test"

local PASS = 16 * 15 -- ticks

---Starts on a board whose rows are empty at the right.
---@param board string
---@param queue? string
---@return luamino.TestGame
local function on(board, queue)
  local function pad(row) return row .. ("."):rep(16 - #row) end
  return test.start { board = board:gsub("%S+", pad):gsub(" ", "\n"), queue = queue }
end

test.case("a square goes only once the line has passed it", function()
  local game = on "..oo. w.ooo"
  game:play("tick*59"):expect { lines = 0, board = "..11............\nw.11o..........." }
  game:play("tick"):expect { lines = 1, score = 40, board = "w...o..........." }
end)

test.case("squares overlap, and four in a pass score four times over", function()
  on("oooo.... oooo.w.o"):play("tick*" .. PASS - 1):expect { lines = 3, score = 3 * 40 }
  on("oooo.ww.... oooo.ww.w.o"):play("tick*" .. PASS - 1):expect { lines = 4, score = 4 * 160 }
end)

test.case("squares at the right wall count in their own pass", function()
  local game = on "..............oo wo............oo"
  game:play("tick*" .. PASS - 1):expect { score = 40, shown = { ["This pass"] = 1 } }
  game:play("tick"):expect { shown = { ["This pass"] = 0 } }
end)

test.case("a square that is made under the line loses a half, for nothing", function()
  local game = on("wo", "oooo"):play "tick*100 +down tick*11 -down tick*24"
  game:expect { lines = 0, board = ".......o........\nwo.....o........" }
end)

test.case("a jewel takes all of its colour that is joined to it", function()
  local game = on("oO...... oooowo.w"):play "tick*90"
  game:expect { lines = 1, board = "....wo.w........" }
end)

test.case(
  "a jewel in no square stays",
  function() on("oOo"):play("tick*90"):expect { board = "oOo............." } end
)

test.case("one colour left is worth 1,000, and none 10,000", function()
  on("oo. oow"):play("tick*30"):expect { score = 1040, said = { "One colour" } }
  on("oo oo"):play("tick*30"):expect { score = 10040, said = { "All clear" } }
end)

test.case(
  "a turn moves the colours round, and a piece splits over a step",
  function()
    on(".......w", "owww"):play("cw drop tick*2"):expect {
      board = [[
    .......w........
    .......wo.......
    .......ww.......
  ]],
    }
  end
)

test.case("a piece hangs above the well until its time is up, or down is pressed", function()
  test.start():play("tick*89"):expect({ speed = 0 }):play("tick"):expect { speed = 1.62 }
  test.start():play("+down tick -down"):expect { speed = 1.62 }
end)

test.case(
  "a soft drop scores a point a row",
  function() test.start({ queue = "owwo" }):play("+down tick*12"):expect { locked = 1, score = 10 } end
)

test.case("blocks with no room are lost, and a piece that cannot get in loses", function()
  local game = on((".......o .......w "):rep(4) .. ".......o", "owwo owwo"):play "drop tick*12"
  assert(select(2, game.board:gsub("%a", "")) == 9 + 3)
  game:expect({ outcome = false }):play("drop"):expect { outcome = "lost" }
end)

test.case("from level 5 the line keeps time with a faster tune", function()
  assert(test.start():play("tick*60").marks.line[1][1] == 5)
  assert(test.start({ level = 5 }):play("tick*60").marks.line[1][1] == 6)
end)

test.case(
  "garbage beside a square goes with it",
  function() on("oo...... oo##.w.o"):play("tick*30"):expect { board = "...#.w.o........" } end
)

test.case("a big block is no square by itself", function()
  local game = test.start { queue = "owwo", mods = { "big" }, size = { 16, 12 } }
  game:play("drop tick*" .. PASS):expect { lines = 0 }
end)

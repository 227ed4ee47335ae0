local test = require "luamino.test"

---@param board string
---@param mods? string[]
local function start(board, mods) return test.start { board = board, mods = mods } end

---@param from integer
---@param to integer
---@param y integer
local function drag(from, to, y)
  return ("press:well:%d:%d drag:well:%d:%d release "):format(from, y, to, y)
end

test.case("a game begins with five rows and no line", function()
  for seed = 1, 20 do
    local game = test.start({ seed = seed }):play "tick*60"
    game:expect { score = 0, board = ("######\n"):rep(5) }
  end
end)

test.case(
  "a drag swaps a block along its row, a move for each cell",
  function() start("rygcpr"):play(drag(1, 4, 1)):expect { board = "ygcrpr", locked = 3 } end
)

test.case("three in a line light up, and then clear", function()
  local game = start("rrgr.."):play(drag(4, 3, 1) .. "tick")
  game:expect { board = "RRRg..", score = 0 }
  game:play("tick*42"):expect { board = "...g..", score = 30 }
end)

test.case("other blocks can be swapped while some are lit, but not the lit ones", function()
  local game = start("rrgrcp"):play(drag(4, 3, 1) .. "tick " .. drag(6, 1, 1))
  game:expect { board = "RRRpgc" }
end)

test.case(
  "a block that is dragged over a gap falls into it",
  function() start("g.....\nr....."):play(drag(1, 4, 2) .. "tick*6"):expect { board = "rg...." } end
)

test.case("blocks that fall into a line make a chain", function()
  local game = start "..g...\nrrcrgg"
  game:play(drag(4, 3, 1) .. drag(4, 6, 1) .. "tick*120")
  game:expect { board = ".....c", score = 30 + 90 }
end)

test.case("the stack rises by itself, and faster while Raise is held", function()
  local function rows(moves) return select(2, start("r....."):play(moves).board:gsub("%S+", "")) end
  assert(rows "tick*500" == 1 and rows "tick*550" == 2)
  assert(rows "+hold tick*25" == 3 and rows "press:raise:1:1 tick*25 release tick*25" == 3)
  assert(rows "+hold tick*300" == 10)
end)

test.case("a stack that stays at the top for two seconds loses", function()
  local game = start(("r.....\ng.....\n"):rep(6)):play "tick*119"
  game:expect { outcome = false }
  game:play("tick"):expect { outcome = "lost", reason = "The stack stayed at the top." }
end)

test.case("under versus, four at once attack and three do not", function()
  start("rrgr..", { "versus" }):play(drag(4, 3, 1) .. "tick*45"):expect { sent = 0 }
  start("r.....\nr.....\ngr....\nrc....", { "versus" })
    :play(drag(2, 1, 2) .. "tick*45")
    :expect { sent = 3 }
end)

test.case("garbage falls from the top, and a clear beside it turns it into colours", function()
  local game = start("rrgrcp", { "versus" }):play "receive:6 tick*90"
  game:expect { board = "######\nrrgrcp" }
  game:play(drag(4, 3, 1) .. "tick*45")
  assert(not game.board:find "#")
end)

test.case("the cursor is two cells wide, and swaps them", function()
  local game = start("rygcpr"):play "+pick -pick"
  game:expect { marks = { cursor = { { 3, 1 }, { 4, 1 } } } }
  game:play("+right tick*30 -right +pick"):expect { board = "rygcrp" }
end)

local test = require "luamino.test"

test.case("a flat piece does not kick off a block in its centre column", function()
  local board = [[
    ....#.....
    ...@@@....
    ....@.....
  ]]
  test.start({ queue = "T", board = board }):play("cw"):expect { board = board }
end)

test.case("but does off one that comes first in reading order", function()
  local game =
    test.start { queue = "L", board = [[
    ...#......
    ...@@@....
    ...@#.....
  ]] }
  game:play("cw"):expect { board = [[
    ...#@@....
    .....@....
    ....#@....
  ]] }
end)

test.case("a turn key that is held turns the next piece as it enters", function()
  local game = test.start { queue = "O T" }
  game:play("+ccw drop"):expect { piece = "T", facing = "L" }
end)

test.case("only a line passes a hundred", function()
  local game = test.start { level = 98, queue = "O O O O", board = "####..####" }
  game:play("left*4 drop right*4 drop"):expect { level = 99 }
  game:play("drop"):expect { level = 101 }
end)

test.case("the first piece is never an S, a Z or an O", function()
  for seed = 1, 20 do
    assert(test.start({ seed = seed }).piece:match "[IJLT]")
  end
end)

test.case("a line at 998 wins, and an empty well is worth four times as much", function()
  local game = test.start { level = 998, queue = "I", board = "###....###" }
  game:play("drop"):expect { outcome = "won", level = 999, score = 1000, shown = { Grade = "7" } }
end)

test.case("a turn that only takes a block lower does not restart the lock time", function()
  local game = test.start { queue = "I O", board = "...@@@@...\n#####.###.\n#####.###." }
  game:play("tick*20 cw tick*9"):expect { facing = "R", locked = 0 }
  game:play("tick"):expect { locked = 1 }
end)

test.case("a fall restarts it, even to no new depth", function()
  local board = [[
    .....@....
    .....@....
    .....@....
    .....@....
  ]]
  local game = test.start { queue = "I O", facing = "R", level = 500, board = board }
  game:play("tick*20 cw tick*29"):expect { locked = 0 }
  game:play("tick"):expect { locked = 1 }
end)

---Locks an I, and makes these moves as an O is awaited.
---@param board string
---@param moves string
local function after_the_waits(board, moves)
  local game = test.start { level = 500, queue = "I O", board = board }
  return game:play("+down tick -down " .. moves)
end

test.case("a held key charges while a piece is awaited, but for six of its ticks", function()
  local board = "......@@@@"
  after_the_waits(board, "tick*14 +left tick*17"):expect { board = "...@@.....\n...@@.####" }
  after_the_waits(board, "tick*15 +left tick*16"):expect { board = "....@@....\n....@@####" }
end)

test.case(
  "it has time to charge after a clear, too",
  function()
    after_the_waits("###@@@@###", "+left tick*73"):expect { board = "..@@......\n..@@......" }
  end
)

test.case("the grade rises at the lock, and not after the clear", function()
  local game = test.start { level = 400, queue = "I O", board = "###@@@@###" }
  game:play("+down tick"):expect { lines = 0, shown = { Grade = "8" } }
end)

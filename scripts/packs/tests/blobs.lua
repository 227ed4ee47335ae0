local test = require "luamino.test"

test.case("a pair splits over a step", function()
  local game = test.start { queue = "rg", board = "..b...\n..y..." }
  game:play("cw drop"):expect { board = "..r...\n..b...\n..yg.." }
end)

test.case("four that touch pop, and three do not", function()
  local game = test.start { queue = "rr", board = "rr...b" }
  game:play("drop"):expect { score = 40, board = ".....b" }
  test.start({ queue = "rr", board = ".r...b" }):play("drop"):expect { score = 0, lines = 0 }
end)

test.case("the links of a chain score 40, 320 and 640", function()
  local game = test.start {
    queue = "ry",
    board = [[
    ....b.
    ...gb.
    ...rg.
    ...rgb
    ...rgb
  ]],
  }
  game:play("drop"):expect { lines = 3, score = 1000, said = { "Chain 2", "Chain 3" } }
end)

test.case("large groups and more colours add to the bonus", function()
  local game = test.start { queue = "rg", board = "rr..g.\nrr..gg\n" .. "ybybyb" }
  game:play("cw drop"):expect { lines = 2, score = 10 * 9 * (2 + 3) }
end)

test.case(
  "an empty well is worth 2,100",
  function()
    test
      .start({ queue = "rr rr" })
      :play("drop drop")
      :expect { score = 2140, said = { "All clear" } }
  end
)

test.case("walls and the floor push a turning pair away", function()
  test.start({ queue = "rg" }):play("left*2 ccw drop"):expect { board = "gr...." }
  test.start({ queue = "rg" }):play("right*3 cw drop"):expect { board = "....rg" }
  test.start({ queue = "rg" }):play("cw down*20 cw drop"):expect { board = "..r...\n..g..." }
end)

test.case("between columns, two quick presses turn the pair over", function()
  local board = ".b.b..\n.y.y.."
  local function after(moves) return test.start({ queue = "rg", board = board }):play(moves) end
  after("down*20 cw cw drop"):expect { board = ".brb..\n.ygy.." }
  after("down*20 cw cw ccw ccw drop"):expect { board = ".bgb..\n.yry.." }
  after("down*20 cw tick*20 cw drop"):expect { board = ".bgb..\n.yry.." }
end)

test.case("a blob in the thirteenth row does not pop, and one above it is lost", function()
  local column = ("r.....\n"):rep(3) .. ("b.....\ny.....\n"):rep(4) .. "b....."
  local game = test.start { queue = "rg", board = "@.....\n@.....\n" .. column }
  game:play("drop"):expect { lines = 0, board = "r.....\n" .. column, outcome = false }
end)

test.case(
  "filling the third column loses",
  function()
    test.start({ queue = ("rg "):rep(6) }):play("drop*6"):expect { outcome = "lost", locked = 6 }
  end
)

test.case("the first three pairs have three colours at most", function()
  for seed = 1, 20 do
    local game = test.start { seed = seed, options = { colors = 5 } }
    assert(not (game.piece .. game.queue):find "[yp]")
  end
end)

test.case(
  "a soft drop takes two ticks a row, scores each, and locks",
  function() test.start({ queue = "rg" }):play("+down tick*24"):expect { locked = 1, score = 11 } end
)

test.case("garbage beside a group goes with it, for no points", function()
  local game = test.start { queue = "rr", board = "rr.###" }
  game:play("drop"):expect { score = 40, board = "....##" }
end)

test.case("it takes four big blobs to pop", function()
  local game = test.start { queue = "rr rr", board = ".....b", mods = { "big" } }
  game:play("drop"):expect { lines = 0 }
  game:play("drop"):expect { lines = 1, score = 40 }
end)

---@param setup table
---@return luamino.TestGame
local function match(setup)
  setup.mods = { "versus", table.unpack(setup.mods or {}) }
  return test.start(setup)
end

---@param game luamino.TestGame
---@return integer
local function nuisance(game) return select(2, game.board:gsub("#", "")) end

local THREE_LINKS = "....b.\n...gb.\n...rg.\n...rgb\n...rgb"

test.case("70 points send a blob, and the remainder is carried", function()
  match({ queue = "ry", board = THREE_LINKS }):play("drop"):expect { sent = 1000 // 70 }
  local game = match { queue = "rr gg", board = "rr.bgg" }
  game:play("drop"):expect { score = 40, sent = 0 }
  game:play("right*3 drop"):expect { score = 80, sent = 1 }
end)

test.case("a chain cancels link by link, and is sent when it ends", function()
  local game = match({ queue = "ry", board = THREE_LINKS }):play "receive:3 +down"
  while game.lines < 2 do
    game:play "tick"
  end
  game:expect { gauges = { Incoming = 0 }, sent = 0 }
  game:play("receive:4 -down tick*200"):expect { gauges = { Incoming = 0 }, sent = 14 - 3 - 4 }
end)

test.case("an all-clear adds 30 to the next pop", function()
  local game = match({ queue = "rr rr gg gb gb" }):play("drop drop"):expect { sent = 0 }
  game:play("drop left drop right drop"):expect { score = 2180, sent = 31 }
end)

test.case("nuisance falls in whole rows, 30 at most, and does not pop by itself", function()
  local game = match({ queue = "rg rg" }):play "receive:36 left*2 drop"
  game:expect {
    lines = 0,
    gauges = { Incoming = 6 },
    board = [[
    #.....
    #.....
    ######
    ######
    ######
    g#####
    r#####
  ]],
  }
  assert(nuisance(game:play "right*3 drop") == 36)
end)

test.case("less than a row falls in different columns", function()
  for seed = 1, 10 do
    local game = match({ queue = "rg", seed = seed }):play "receive:5 cw drop"
    assert(nuisance(game) == 5 and not game.board:find "#.*\n.*\n.*[rg]", game.board)
  end
end)

test.case("what a pop does not cancel falls after it", function()
  local game = match({ queue = "rr", board = "rr...b" }):play "receive:6 drop"
  game:expect { board = ".....#\n#####b" }
end)

test.case("nuisance goes with a pop beside it", function()
  local game = match({ queue = "bg rr rr" }):play "receive:6 left*2 drop right drop right drop"
  assert(game.lines == 1 and nuisance(game) == 5, game.board)
end)

test.case(
  "a big blob of nuisance is four cells",
  function() assert(nuisance(match({ mods = { "big" } }):play "receive:3 drop") == 12) end
)

test.case("a pair that keeps climbing out of a pit locks at its eighth landing", function()
  local game = test.start { queue = "gy", board = "..@...\n.r@r..\n.b.b.." }
  for _ = 1, 8 do
    if game.locked == 0 then game:play "cw*4 tick*20" end
  end
  game:expect { locked = 1 }
end)

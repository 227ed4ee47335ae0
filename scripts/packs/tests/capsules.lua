local test = require "luamino.test"

-- A board that has a germ gets no more, so most of these keep one in a corner.

---@param game luamino.TestGame
---@return string[] rows lowest first
local function rows_of(game)
  local rows = {}
  for row in game.board:gmatch "%S+" do
    if #rows > 0 or row:find "%a" then table.insert(rows, 1, row) end
  end
  return rows
end

test.case("a level has four germs more, never two of a colour two cells apart", function()
  for level, highest in pairs { [0] = 10, [14] = 10, [15] = 11, [17] = 12, [20] = 13, [30] = 13 } do
    local game = test.start { level = level, seed = level }
    game:expect { shown = { Germs = 4 * math.min(level, 20) + 4 } }
    local rows = rows_of(game)
    assert(#rows <= highest)
    for y, row in ipairs(rows) do
      for x, germ in row:gmatch "()(%u)" do
        assert(row:sub(x + 2, x + 2) ~= germ and (rows[y + 2] or ""):sub(x, x) ~= germ)
      end
    end
  end
end)

test.case("four in a row go, and the other half falls", function()
  local game = test.start { queue = "rb", board = "RRR.....\nYBYB...Y" }
  game:play("drop"):expect { lines = 1, score = 100 + 200 + 400, board = "YBYBb..Y" }
end)

test.case("three stay, and so do four that bend", function()
  local game = test.start { queue = "rb", board = ".R......\n.RR....Y" }
  game:play("drop"):expect { lines = 0 }
end)

test.case("a whole capsule hangs by either half, and germs never fall", function()
  local game = test.start { queue = "rb", board = "...Y....\n........" }
  game:play("drop"):expect { board = "...rb...\n...Y....\n........" }
end)

test.case("the doubling goes on through a chain, up to the sixth germ", function()
  local game = test.start { queue = "rb", board = "RRR.....\nYYBY.BBB\nYY..Y..." }
  game:play("drop"):expect { lines = 2, score = 6300 }
  game = test.start { queue = "rr", board = "RRR..RRR\n...R....\n...R....\n...R...Y" }
  game:play("drop"):expect { lines = 2, score = 6300 + 3 * 3200 }
end)

test.case("a germ where two lines cross scores once", function()
  local game = test.start { queue = "rr", board = "RRR.....\n..RY....\n..R.....\n..R....Y" }
  game:play("drop"):expect { lines = 2, score = 6300 }
end)

test.case("the pace sets the speed and the points", function()
  for pace, figures in pairs { low = { 40, 100 }, medium = { 20, 200 }, high = { 14, 300 } } do
    local game = test.start { queue = "rr", board = ".rR....Y", options = { pace = pace } }
    game:expect({ speed = 60.0988 / figures[1] }):play("drop"):expect { score = figures[2] }
  end
end)

test.case("the ninth capsule is a step faster", function()
  local game = test.start { queue = ("rr "):rep(9), board = ".......Y" }
  game:play("drop*7"):expect { speed = 60.0988 / 40 }
  game:play("drop"):expect { speed = 60.0988 / 38 }
end)

test.case("the last germ brings the next bottle", function()
  local game = test.start({ queue = "rr", board = "bRR....." }):play "drop"
  game:expect { level = 1, score = 300, shown = { Germs = 8 }, said = { "All cured" } }
  assert(not game.board:find "%l")
end)

test.case("a capsule turns in a square, and kicks left off the wall", function()
  local game = test.start { queue = "rb", board = "Y......." }
  game:play("cw right*4 cw drop"):expect { board = "Y.....br" }
end)

test.case("with left held, lying down moves it left", function()
  local game = test.start { queue = "rb", board = "Y......." }
  game:play("cw +left cw -left drop"):expect { board = "Ybr....." }
end)

test.case("a half above the rim is lost, and a blocked neck loses", function()
  local column = ("Y.......\nB.......\n"):rep(7) .. "Y......."
  local game = test.start({ queue = "rb", board = column }):play "left*3 cw drop"
  game:expect { board = "b.......\n" .. column, outcome = false }
  game = test.start { queue = "rb", board = "...Y...." .. ("\n........"):rep(14) }
  game:play("drop"):expect { outcome = "lost" }
end)

test.case("garbage beside a line goes with it", function()
  local game = test.start { queue = "rr", board = "#rr..##Y" }
  game:play("drop"):expect { board = "......#Y" }
end)

test.case(
  "germs fit round the garbage of `dig`",
  function() test.start({ mods = { "dig" }, level = 20 }):play("tick"):expect { outcome = false } end
)

test.case("a big capsule is no line by itself", function()
  local game = test.start { queue = "rr", board = ".......Y", mods = { "big" } }
  game:play("drop"):expect { lines = 0 }
end)

---@param setup table
---@return luamino.TestGame
local function match(setup)
  setup.mods = { "versus" }
  return test.start(setup)
end

test.case("one line sends nothing, and more send a half each, up to four", function()
  match({ queue = "rb", board = "RRR....Y" }):play("drop"):expect { lines = 1, sent = 0 }
  match({ queue = "rb", board = "Y.......\nRRR..BBB" }):play("drop"):expect { lines = 2, sent = 2 }
  local columns = ("...RB...\n"):rep(2) .. "...RB..Y"
  match({ queue = "rb", board = "RRR.....\n" .. columns }):play("drop"):expect { sent = 3 }
  local board = "...@@...\nRRR..BBB\n" .. columns
  match({ queue = "rb", board = board }):play("drop"):expect { lines = 4, sent = 4 }
  board = "...y....\n...y....\nRRR@@BBB\n...RB...\n...RB...\nYYYRB..Y"
  match({ queue = "rb", board = board }):play("drop"):expect { lines = 5, sent = 4 }
end)

test.case("the lines of a chain add up, and those of two capsules do not", function()
  local game = match { queue = "rb", board = "RRR.....\nYYBY.BBB\nYY..Y..." }
  game:play("drop"):expect { lines = 2, sent = 2 }
  game = match { queue = "rr bb", board = "Y.......\nYRR..BBY" }
  game:play("drop drop"):expect { lines = 2, sent = 0 }
end)

test.case("halves fall evenly spaced, four at most", function()
  local SPACINGS = { [2] = "%l%.%.%.%l", [3] = "%l%.%l%.%l", [4] = "%l%.%l%.%l%.%l" }
  for amount = 2, 5 do
    local game = match { queue = "rb", seed = amount, board = "...@@...\nYRBYRBYR" }
    game:play(("receive:%d +down tick*4"):format(amount))
    game:expect { gauges = { Incoming = amount // 5 } }
    assert(game.board:find("^[.\n]*" .. SPACINGS[math.min(amount, 4)] .. "%.*\n"), game.board)
  end
end)

test.case("fallen halves do not hold on to each other", function()
  for seed = 1, 20 do
    local game = match { queue = "rb rb", seed = seed, size = { 4, 16 }, board = "Y..." }
    game:play "receive:4 drop"
    assert(rows_of(game)[1]:find "^Y%l%l%l", game.board)
  end
end)

test.case(
  "in a match, the last germ wins",
  function()
    match({ queue = "rr", board = "bRR....." }):play("drop"):expect { outcome = "won", level = 0 }
  end
)

test.case("a match has the germs of the option or the level, whichever is higher", function()
  match({}):expect { shown = { Germs = 24 } }
  match({ options = { bottle = 0 } }):expect { shown = { Germs = 4 } }
  match({ level = 10 }):expect { shown = { Germs = 44 } }
end)

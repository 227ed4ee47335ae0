local test = require "luamino.test"

-- Each opening key by key, with the lines and the spins that it is known for.
local PLAYS = {
  tki = {
    lines = 2,
    spins = 1,
    keys = [[
    drop  cw left*4 drop  right*4 drop  drop  cw right right drop  cw cw drop
    left*3 cw down*17 cw drop
  ]],
  },
  dt = {
    lines = 5,
    spins = 2,
    keys = [[
    drop  right*4 drop  left*4 drop  cw right drop  drop  right*4 drop  drop  cw right*4 drop
    right*4 left drop  right drop  right*4 drop  cw left*4 drop  ccw left drop
    cw left*4 down*13 ccw ccw down ccw drop  cw left*4 down*15 ccw ccw drop
  ]],
  },
  pco = {
    lines = 4,
    spins = 0,
    keys = [[
    left*3 drop  left*4 right drop  cw cw left*3 drop  right*4 left drop  ccw right*5 drop
    right*4 drop  down*19 right drop  ccw left drop  cw cw right drop  right drop
  ]],
  },
  mko = {
    lines = 2,
    spins = 1,
    keys = [[
    left*3 drop  right drop  right*4 left drop  cw right*4 drop  cw left*4 drop  cw right drop
    cw drop  right*4 ccw left drop  cw right*4 drop  right*3 drop  ccw left down*18 ccw drop
  ]],
  },
  albatross = {
    lines = 5,
    spins = 2,
    keys = [[
    cw right*4 drop  left drop  cw cw right right drop  cw cw right*4 left drop  drop
    cw left*4 drop  ccw left left down*17 ccw drop  right*4 left drop  cw right drop
    right*3 drop  cw drop  cw left*4 drop  ccw left drop  cw left*4 down*15 ccw ccw drop
  ]],
  },
  hachispin = {
    lines = 4,
    spins = 2,
    keys = [[
    cw left*5 drop  cw cw left left drop  right drop  right*4 drop  cw cw left drop
    cw right drop  right*4 down*17 cw cw drop  ccw right*5 drop  right*3 ccw drop  right*4 drop
    left drop  right drop  cw left*4 drop  left down*15 left cw drop
  ]],
  },
  ["honey-cup"] = {
    lines = 5,
    spins = 2,
    keys = [[
    left*3 drop  right*4 drop  right drop  right*4 ccw left drop  left*3 drop  left*3 drop
    ccw right*5 drop  right drop  right*4 left drop  right right drop  left left drop
    cw left*4 drop  left*3 drop  ccw right down*14 cw cw drop  cw down*18 cw drop
  ]],
  },
}

for name, play in pairs(PLAYS) do
  test.case(name .. " can be built as it is drawn", function()
    local game = test.start({ pack = "modern", options = { opener = name } }):play(play.keys)
    game:expect { outcome = "won", lines = play.lines, records = { misses = 0 } }
    local said = table.concat(game.said, "\n")
    assert(select(2, said:gsub("T%-spin", "")) == play.spins and not said:find "Mini", said)
    assert(name ~= "pco" or said:find "All clear", said)
  end)
end

test.case("the pieces of a step are outlined until they are placed", function()
  local game = test.start { pack = "modern" }
  game:expect { marks = { ["opener 1"] = { { 4, 1 }, { 5, 1 }, { 6, 1 }, { 7, 1 } } } }
  game:play("drop"):expect { marks = { ["opener 1"] = false } }
  assert(#game.marks["opener 7"] == 4)
end)

test.case("a piece that misses comes back with advice, and the third time is placed", function()
  local game = test.start({ pack = "modern" }):play "drop drop"
  game:expect { piece = "L", board = "...IIII...", said = { "Try: cw, far left" } }
  game:play("drop drop"):expect { piece = "O", locked = 2, shown = { Misses = 3 } }
end)

test.case("the outlines rise with garbage", function()
  local game = test.start { pack = "modern", mods = { "survival" }, options = { interval = 1 } }
  game:play "tick*61"
  game:expect { marks = { ["opener 1"] = { { 4, 2 }, { 5, 2 }, { 6, 2 }, { 7, 2 } } } }
end)

test.case(
  "it ends if another mod puts an outline out of reach",
  function() test.start({ pack = "modern", mods = { "big" } }):expect { outcome = "out of reach" } end
)

local test = require "luamino.test"

local TAP_LEFT, FAR_LEFT = "+left -left ", "+left tick*30 -left "

---@param setup luamino.TestSetup
---@return luamino.TestGame
local function modern(setup)
  setup.pack = "modern"
  return test.start(setup)
end

test.case("a key held to the wall is one press", function()
  local game = modern({ queue = "O O" }):play(FAR_LEFT .. "drop " .. FAR_LEFT .. "right drop")
  game:expect { shown = { Wasted = 0, Streak = 2 }, said = {} }
end)

test.case("each wasted press is a fault, and the shortest way is shown", function()
  local game = modern({ queue = "T O" }):play("drop " .. TAP_LEFT:rep(4) .. "drop")
  game:expect { shown = { Wasted = 3, Streak = 0 }, records = { faults = 3 }, locked = 2 }
  game:expect { said = { "Shortest: far left" } }
end)

test.case("turns count, and two facings that cover the same cells are one", function()
  modern({ queue = "T" }):play("cw*3 drop"):expect { said = { "Shortest: ccw" } }
  modern({ queue = "S" }):play("cw*2 drop"):expect { said = { "Shortest: just drop" } }
end)

test.case(
  "a hold starts the count again",
  function()
    modern({ queue = "T O" }):play("left right hold drop"):expect { shown = { Wasted = 0 } }
  end
)

test.case("a tuck is not judged, and nor is a piece that rests", function()
  local game = modern { queue = "O", board = "####......\n..........\n.........." }
  game:play("right left down*19 left*4 drop"):expect { shown = { Wasted = 0 } }
  modern({ queue = "O", level = 20 }):play("left*4 drop"):expect { shown = { Wasted = 0 } }
end)

test.case("with `retry`, a fault takes the piece back before it clears anything", function()
  local game = modern { queue = "I T", board = "....######", options = { retry = true } }
  game:play("left*3 drop"):expect { piece = "I", locked = 0, lines = 0, board = "....######" }
  game:expect { marks = { finesse = { { 1, 1 }, { 2, 1 }, { 3, 1 }, { 4, 1 } } } }
  game:play(FAR_LEFT .. "drop"):expect { piece = "T", lines = 1, marks = { finesse = false } }
end)

test.case("a piece is judged on the well as another mod has left it", function()
  local game = modern { queue = "I", mods = { "survival" }, options = { interval = 1 } }
  game:play("left right tick*70 drop"):expect { shown = { Wasted = 2 } }
end)

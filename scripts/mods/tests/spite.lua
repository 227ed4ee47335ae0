local test = require "luamino.test"

test.case(
  "an empty well gets an S, with no preview and no hold",
  function()
    test.start({ pack = "modern" }):play("hold"):expect { piece = "S", queue = "", hold = false }
  end
)

test.case("a piece that would clear a row is kept back", function()
  test.start({ board = "####..####" }):expect { piece = "I" }
  test.start({ board = "#########." }):expect { piece = "Z" }
end)

test.case("a deep well waits in vain for its I", function()
  local game = test.start { board = ("#########.\n"):rep(4) }
  for _ = 1, 4 do
    assert(game.piece ~= "I")
    game:play "left*5 drop"
  end
end)

test.case("it deals the pieces of any pack, and in the biggest well that it takes", function()
  test.start({ pack = "pento" }):play("drop*3"):expect { locked = 3 }
  test.start({ pack = "poly", mods = { "big" } }):play("drop*2"):expect { locked = 2 }
  test.start({ pack = "modern", size = { 64, 20 } }):play("drop*3"):expect { locked = 3 }
end)

test.case("it refuses what it could not search in time", function()
  local is_started, problem = pcall(test.start, { size = { 64, 100 } })
  assert(not is_started and tostring(problem):find "too long", tostring(problem))
end)

local test = require "luamino.test"

test.case("it counts down to its goal, and is won there", function()
  local game = test.start { size = { 4, 8 }, queue = "O O O O", options = { goal = 3 } }
  game:expect { shown = { Left = 3 } }
  game:play("left*2 drop drop"):expect { shown = { Left = 1 }, outcome = false }
  game:play("left*2 drop drop"):expect { shown = { Left = 0 }, outcome = "won" }
end)

test.case("the finish line comes down as lines go", function()
  local game = test.start { size = { 4, 8 }, queue = "O O O O", options = { goal = 3 } }
  game:expect { marks = { goal = { { 1, 3 }, { 2, 3 }, { 3, 3 }, { 4, 3 } } } }
  game:play "left*2 drop drop"
  game:expect { marks = { goal = { { 1, 1 }, { 2, 1 }, { 3, 1 }, { 4, 1 } } } }
end)

test.case("the speed rises with the level, unless it is steady", function()
  for steady, speed in pairs { [false] = 1.5625, [true] = 1.25 } do
    local options = { steady = steady }
    local game = test.start { size = { 4, 8 }, queue = ("O "):rep(12), options = options }
    game:play(("left*2 drop drop "):rep(5)):expect { level = 2, speed = speed }
  end
end)

test.case("steady also holds a speed that rises with the pieces", function()
  for _, steady in ipairs { false, true } do
    local game = test.start { pack = "capsules", size = { 8, 40 }, options = { steady = steady } }
    local first = game:play("tick*60").speed
    game:play(("drop tick*120 "):rep(10))
    assert(game.locked >= 10 and (game.speed == first) == steady)
  end
end)

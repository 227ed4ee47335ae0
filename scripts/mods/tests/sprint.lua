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

local test = require "luamino.test"

local FOUR_OS = "left*4 drop left*4 drop left*2 drop left*2 drop "

---@param queue string
---@param board? string
---@return luamino.TestGame
local function modern(queue, board)
  return test.start { pack = "modern", queue = queue, board = board }
end

test.case("four pieces of a kind make gold", function()
  local game = modern("O O O O"):play(FOUR_OS)
  game:expect { board = ("GGGG......\n"):rep(4), said = { "Gold square" } }
end)

test.case("mixed pieces make silver", function()
  local game = modern("O O I I"):play "left*4 drop left*2 drop left*3 drop left*3 drop"
  game:expect { board = ("EEEE......\n"):rep(4), said = { "Silver square" } }
end)

test.case("a piece that sticks out spoils it, and so does garbage", function()
  local game = modern("I I I O I"):play(("left*3 drop "):rep(3) .. "left*4 drop left drop")
  game:expect { said = {} }
  modern("I I I", "####......"):play(("left*3 drop "):rep(3)):expect { said = {} }
end)

test.case("so does a piece that a clear has cut", function()
  local game = modern("O O I I I", "....######"):play "left*4 drop left*2 drop"
  game:play(("left*3 drop "):rep(3)):expect { lines = 1, said = {} }
end)

test.case(
  "no block is in two squares",
  function() modern("I I I I I"):play(("left*3 drop "):rep(5)):expect { said = { "Gold square" } } end
)

test.case("a row of gold is worth ten more lines, and one of silver five", function()
  local game = test.start { size = { 5, 14 }, queue = "O O O O I" }
  game:play("left*5 drop left*5 drop left*5 right*2 drop left*5 right*2 drop right*5 drop")
  game:expect { lines = 4, score = 16 * 11 }

  game = test.start { size = { 5, 14 }, queue = "O I I O I" }
  game:play("left*5 drop left*5 right*2 drop left*5 right*3 drop")
  game:play("left*5 drop right*5 drop"):expect { lines = 4, score = 16 * 6 }
end)

local test = require "luamino.test"

local SOLUTIONS = {
  "drop",
  "cw right*2 drop",
  "right drop cw cw drop",
  "cw down*20 cw drop",
  "cw down*20 cw drop right drop",
  "right ccw down*20 cw drop right*2 drop",
  "cw cw drop right*2 cw down*20 cw drop right cw down*20 cw drop",
  "right down*20 left cw drop right down*20 left drop right*2 cw cw drop",
  "right cw cw drop right*2 ccw right drop cw drop right down*20 ccw right ccw drop",
  "right*2 ccw right drop cw cw drop right*2 ccw drop left drop drop",
  "right cw cw down*20 left drop right*2 drop cw drop",
  "right*2 cw down*20 ccw left*2 drop right*2 drop right*2 drop",
  "cw down*20 cw drop cw down*20 ccw drop right drop",
  "cw down*20 ccw drop left cw left drop left ccw drop",
  "cw down*20 ccw down*20 left drop cw down*20 cw drop drop",
  "cw down*20 ccw drop left cw down*20 cw drop right*2 cw drop left drop",
  "right*2 cw down*20 left*2 cw drop down*20 ccw ccw drop right*2 ccw right down*20 cw drop"
    .. " right*2 drop",
  "right*2 down*20 left drop right*2 drop right ccw down*20 ccw drop right*2 cw cw drop",
  "right drop left cw cw drop right*2 drop right*2 cw cw drop",
  "right*2 cw cw drop ccw down*20 right ccw drop ccw drop left cw cw drop",
  "ccw down*20 cw cw drop right*2 cw cw drop left cw drop left cw cw drop",
  "drop ccw drop right*2 ccw drop right cw cw drop",
  "left cw cw drop right cw down*20 ccw drop right*2 cw cw drop right*2 drop",
  "left cw left drop left cw cw drop right cw right drop right drop drop",
  "right*2 cw down*20 ccw drop right*2 ccw right drop cw down*20 ccw ccw drop drop"
    .. " ccw down*20 ccw drop",
  "right*2 ccw right drop left*2 drop left cw cw drop down*20 ccw ccw drop"
    .. " right*2 cw cw drop",
  "left ccw drop cw drop right*2 drop right*2 ccw right down*20 cw drop right*2 drop",
  "right ccw down*20 right drop cw down*20 ccw drop left cw down*20 cw drop right drop"
    .. " ccw down*20 ccw drop",
  "left ccw down*20 right cw right drop left cw left down*20 ccw drop"
    .. " left cw left down*20 cw drop right drop left*2 drop",
  "right drop drop left ccw drop right*2 drop drop",
  "cw down*20 cw drop right*2 cw drop right*2 ccw right drop cw drop left cw cw drop",
  "left ccw left drop right*2 drop left cw drop right*2 down*20 left ccw drop right*2 drop",
  "right*2 cw cw drop left cw cw drop left ccw drop left cw cw drop right*2 ccw right drop"
    .. " right*2 cw cw drop",
  "right*2 ccw right drop right cw drop ccw down*20 cw down*20 cw drop left drop"
    .. " left cw drop cw down*20 ccw drop",
  "left ccw drop right*2 cw drop left ccw left drop right drop right*2 ccw right drop"
    .. " right ccw down*20 ccw drop",
  "right*2 ccw right drop right*2 ccw drop right*2 cw cw drop left ccw drop"
    .. " left ccw left drop left drop",
  "cw cw drop left cw cw drop right*2 drop right cw right drop left ccw drop"
    .. " right cw cw drop",
  "left ccw drop right ccw down*20 cw drop cw drop right cw drop cw cw drop right*2 drop",
  "right cw drop left drop left*2 drop right*2 cw cw drop ccw drop right*2 cw cw drop",
  "right*2 cw cw drop down*20 cw left cw drop left cw left drop ccw drop right*2 cw cw drop"
    .. " right drop",
}

for number, moves in ipairs(SOLUTIONS) do
  test.case(
    ("puzzle %d can be solved"):format(number),
    function()
      test
        .start({ options = { puzzle = number } })
        :play(moves)
        :expect { outcome = "won", board = "" }
    end
  )
end

test.case(
  "running out of pieces loses",
  function() test.start():play("left drop"):expect { outcome = "lost" } end
)

test.case(
  "a piece waits for as long as you think",
  function() test.start():play("left down*20 tick*5000"):expect { piece = "O" } end
)

test.case("a solved puzzle is saved by its number, counted, and leads to the next", function()
  local game = test.start { options = { puzzle = 17 }, saved = { ["3"] = true } }
  game:expect { shown = { Puzzle = "17. Crane", Solved = "1 of 40" }, next = false }
  game:play(SOLUTIONS[17]):expect {
    saved = { ["17"] = true, progress = "2 of 40" },
    next = { label = "Next puzzle", options = { puzzle = 18 } },
  }
end)

test.case("the last puzzle leads back to the choice", function()
  local game = test.start({ options = { puzzle = 40 } }):play(SOLUTIONS[40])
  game:expect { next = { options = { puzzle = 0 } } }
end)

test.case("puzzle 0 offers them all, and gives way to the one that is chosen", function()
  local game = test.start { options = { puzzle = 0 } }
  assert(#game.asking.cards == 40)
  game:play("choose:12"):expect { outcome = "next", next = { options = { puzzle = 12 } } }
end)

test.case("a clear that leaves blocks solves nothing", function()
  local game = test.start({ options = { puzzle = 5 } }):play "cw down*20 cw drop"
  assert(game.lines > 0)
  game:expect { saved = { ["5"] = false, progress = "0 of 40" } }
end)

test.case("every piece to come can be seen", function()
  local game = test.start { options = { puzzle = #SOLUTIONS } }
  assert(select(2, game.queue:gsub("%u", "")) == 5)
end)

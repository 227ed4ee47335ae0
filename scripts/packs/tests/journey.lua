local test = require "luamino.test"

local function stage(number, saved)
  return test.start { options = { stage = number }, saved = saved }
end

test.case("it opens on a map, which leads to a briefing and then to the stage", function()
  local map = test.start {}
  map:expect { asking = { title = "Choose a stage" } }
  map:play("choose:2"):expect { next = { options = { stage = 2, briefing = true } } }
  local briefing = test.start { options = { stage = 2, briefing = true } }
  briefing:expect { asking = { title = "1-2 Turn", cards = { "Clear 4 rows" } } }
  briefing:play("choose:1"):expect { next = { options = { briefing = false } } }
end)

test.case("a win gives stars by the stage's figures, and leads to the next stage", function()
  local best = stage(1):play "left*4 drop right*4 drop"
  best:expect { outcome = "won", records = { stars = 3 } }
  best:expect { next = { label = "Next stage", options = { stage = 2, briefing = true } } }
  best:expect { saved = { ["stars: Slide"] = 3, progress = "Stage 1-2 · 3 ★" } }
  stage(1):play("drop left*4 drop right*4 drop"):expect { records = { stars = 2 } }
  stage(1):play("drop*6 left*4 drop right*4 drop"):expect { records = { stars = 1 } }
end)

test.case("a loss leads to another try, and keeps the stars that were won before", function()
  local game = stage(1, { ["stars: Slide"] = 2 }):play "drop*12"
  game:expect { outcome = "lost", records = { stars = 0 }, next = { label = "Try again" } }
  game:expect { saved = { ["stars: Slide"] = 2, progress = "Stage 1-1 · 2 ★" } }
end)

test.case("stars open the next chapter, though its boss is not beaten", function()
  local few = test.start { saved = { ["stars: Slide"] = 3, ["stars: Turn"] = 1 } }
  assert(not pcall(few.play, few, "choose:8"))
  local enough = test.start { saved = { ["stars: Slide"] = 3, ["stars: Turn"] = 2 } }
  enough:play("choose:8"):expect { next = { options = { stage = 8, briefing = true } } }
end)

test.case(
  "a win at the edge of a shut chapter leads to the map",
  function()
    stage(24)
      :play("cw left down*25 cw drop")
      :expect { outcome = "won", next = { label = "To the map" } }
  end
)

test.case("the zone can be played to three stars", function()
  local game = stage(36):play "+zone -zone right*4 drop ccw right*9 drop cw right*9 drop"
  game:play "cw right*9 drop cw right*3 drop tick*1300"
  game:expect { outcome = "won", records = { stars = 3 } }
end)

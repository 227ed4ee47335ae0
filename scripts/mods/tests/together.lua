local test = require "luamino.test"

-- stylua: ignore
local PACKS = {
  "arcade", "blobs", "capsules", "classic", "gems", "handheld", "master", "modern", "pento", "poly",
  "retro", "scanline",
}

local BOARD = "#.........\n" .. ("###....###\n"):rep(4)

---@param options table
---@return luamino.TestGame
local function three_with(options)
  return test.start { pack = "modern", seats = 3, options = options, queue = "I I I", board = BOARD }
end

test.case("everyone's lines count towards one goal, and all win", function()
  local game = three_with({ quota = 3 }):play "drop seat:2 drop"
  game:expect { winners = false, wells = { [3] = { shown = { ["To go"] = 1 } } } }
  game:play("seat:2 drop"):expect { winners = { 1, 2, 3 }, wells = { [3] = { outcome = "won" } } }
end)

test.case("a full well costs everyone a life, and the last loses for all", function()
  local game = three_with { lives = 2 }
  while game.shown.Lives == 2 do
    game:play "seat:2 left*3 drop"
  end
  game:expect { winners = false, wells = { [2] = { outcome = false, board = BOARD } } }
  game:play("seat:3 left*3 drop*30"):expect { winners = {}, reason = "Your last life is gone." }
end)

test.case("under versus nobody is attacked", function()
  local game = test.start {
    pack = "modern",
    mods = { "versus" },
    seats = 2,
    queue = "I",
    board = ("#########.\n"):rep(4),
  }
  game:play("cw right*9 drop"):expect { wells = { [2] = { gauges = { Incoming = 0 } } } }
end)

test.case("on every pack, only the last life ends the game", function()
  for _, pack in ipairs(PACKS) do
    local game = test.start { pack = pack, options = { lives = 2, quota = 10000 } }
    game:play(("drop +down tick*60 -down "):rep(150))
    assert(game.reason == "Your last life is gone.", pack .. ": " .. tostring(game.reason))
  end
end)

test.case("a lost life leaves the germs", function()
  local game = test.start { pack = "capsules" }
  local germs = select(2, game.board:gsub("[RYB]", ""))
  while game.shown.Lives == 3 do
    game:play "drop"
  end
  assert(germs > 0 and select(2, game.board:gsub("[^.@\n]", "")) == germs, game.board)
end)

test.case("and nothing else, in a game of colours", function()
  for _, pack in ipairs { "blobs", "gems", "scanline" } do
    local game = test.start { pack = pack }
    while game.shown.Lives == 3 do
      game:play "drop +down tick*20 -down"
    end
    assert(select(2, game.board:gsub("[^.@\n]", "")) <= 4, pack .. game.board)
  end
end)

test.case("topping out digs nothing, and a well full of garbage gets room again", function()
  test.start({ pack = "modern", mods = { "dig" } }):play("drop*100"):expect { outcome = "lost" }
  local game = test.start { pack = "modern", mods = { "survival" }, options = { interval = 1 } }
  while game.shown.Lives == 3 do
    game:play "tick*30"
  end
  game:play("tick*120"):expect { shown = { Lives = 2 } }
end)

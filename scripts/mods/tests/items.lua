local test = require "luamino.test"

-- stylua: ignore
local PACKS = {
  "arcade", "blobs", "capsules", "classic", "gems", "handheld", "master", "modern", "pento", "poly",
  "retro", "scanline",
}

local USE, AIM = "+item -item ", "+aim -aim "
local BOARD = "#.........\n#.#......#\n" .. ("###....###\n"):rep(4)

--- Returns a table of three at which seat 1 has cleared a line, and holds this item.
---@param item? string any if absent
---@return luamino.TestGame
local function holding(item)
  for seed = 1, 100 do
    local options = { item_lines = 1 }
    local game = test.start {
      pack = "modern",
      seats = 3,
      seed = seed,
      options = options,
      queue = "I I I",
      board = BOARD,
    }
    if game:play("drop").shown.Item == (item or game.shown.Item) then return game end
  end
  error("no seed gives " .. item)
end

test.case("five lines earn an item", function()
  local game = test.start { pack = "modern", queue = "I I", board = ("#########.\n"):rep(5) }
  game:play("cw right*9 drop"):expect { shown = { Item = "–" } }
  assert(game:play("cw right*9 drop").shown.Item ~= "–")
end)

test.case("one that helps is for its owner, and one that harms for an opponent", function()
  holding("Slow"):play(USE):expect { speed = 0.25, wells = { [2] = { speed = 1 } } }
  holding("Rush"):play(USE):expect { speed = 1, wells = { [2] = { speed = 15 } } }
end)

test.case("any item can be aimed at any seat", function()
  holding("Rush"):play(AIM):expect({ shown = { Aim = "You" } }):play(USE):expect { speed = 15 }
  local game = holding("Slow"):play(AIM:rep(3) .. USE)
  game:expect { speed = 1, wells = { [3] = { speed = 0.25 } } }
  game:play(AIM):expect { shown = { Aim = false } }
end)

test.case("the aim passes over a seat that is out", function()
  local game =
    holding():play(AIM:rep(2) .. "seat:2 left*3 drop*30"):expect { shown = { Aim = false } }
  game:play(AIM:rep(2)):expect { shown = { Aim = "Seat 3" } }
end)

test.case("an effect runs out", function()
  local game = holding("Blind"):play(AIM .. USE .. "tick*61"):expect { shown = { Blind = 5 } }
  game:play("tick*299"):expect { shown = { Blind = false } }
  holding("Slow"):play(USE .. "tick*1200"):expect { speed = 1 }
end)

test.case("four items change the stack", function()
  holding("Shovel"):play(USE):expect { board = "#.........\n#.#......#" }
  holding("Quake"):play(AIM .. USE):expect {
    board = ".........#\n#.#......#\n##....####\n###....###\n##....####",
  }
  local game = holding("Junk"):play(AIM .. USE)
  assert(select(2, game.board:gsub("#", "")) == 22 + 18, game.board)
  -- The I leaves holes under it, which it then falls into.
  game = holding("Compact"):play "left drop"
  assert(game.board:find "IIII" and not game:play(USE).board:find "IIII", game.board)
end)

test.case("a shield blocks what harms", function()
  for seed = 1, 200 do
    local setup = { pack = "modern", seats = 2, seed = seed, queue = "I I I", board = BOARD }
    setup.options = { item_lines = 1 }
    local game = test.start(setup):play "drop drop"
    if game.shown.Item == "Shield" and game.shown.Then == "Rush" then
      game
        :play(AIM .. USE .. USE)
        :expect { speed = 1, said = { "Combo 1", "Shield", "Rush is blocked" } }
      return
    end
  end
  error "no seed gives that pair"
end)

test.case("with no room for a third, the oldest is used", function()
  local game = holding("Rush"):play("drop"):expect { wells = { [2] = { speed = 1 } } }
  game:play("drop"):expect { wells = { [2] = { speed = 15 } } }
end)

test.case("it loads on every pack that can take garbage", function()
  for _, pack in ipairs { "swap", table.unpack(PACKS) } do
    test
      .start({ pack = pack, seats = 2 })
      :play(AIM .. USE .. "tick")
      :expect { shown = { Item = "–" } }
  end
end)

test.case("a team with no opponents earns only what helps", function()
  for seed = 1, 12 do
    local setup = { pack = "modern", mods = { "together" }, seats = 2, seed = seed, queue = "I" }
    setup.board, setup.options = BOARD, { item_lines = 1 }
    local item = test.start(setup):play("drop").shown.Item
    assert(item == "Shovel" or item == "Compact" or item == "Slow", item)
  end
end)

test.case("a shovel spares germs", function()
  for seed = 1, 30 do
    local setup = { pack = "capsules", seed = seed, queue = "rr", options = { item_lines = 1 } }
    setup.board = "...rr...\n...rr...\nY..RR..B"
    local game = test.start(setup):play "drop"
    if game.shown.Item == "Shovel" then
      game:play("drop " .. USE .. "tick*60"):expect { board = "Y......B" }
      return
    end
  end
  error "no seed gives a shovel"
end)

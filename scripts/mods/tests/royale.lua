local test = require "luamino.test"

local NEXT_TARGET = "+target -target "

--- A table at which each `drop` of a seat's first four sends a row.
---@param setup table
---@return luamino.TestGame
local function table_of(setup)
  setup.pack, setup.mods, setup.queue = "modern", { "versus", "handicap" }, "I I I I I I"
  setup.board = "#.........\n" .. ("###....###\n"):rep(4)
  setup.options = setup.options or {}
  setup.options.attacks = "lines"
  return test.start(setup)
end

---@param game luamino.TestGame
---@return string amounts what is on its way into each well
local function incoming(game)
  local amounts = {}
  for seat, well in ipairs(game.wells) do
    amounts[seat] = math.floor(well.gauges.Incoming)
  end
  return table.concat(amounts, " ")
end

test.case("the key steps through the three targets", function()
  local game = table_of { seats = 2 }
  for _, label in ipairs { "Highest", "Attackers", "Anyone" } do
    game:play(NEXT_TARGET):expect { shown = { Target = label } }
  end
end)

test.case("anyone is any living opponent, and never a team-mate", function()
  local seen = {}
  for seed = 1, 12 do
    seen[incoming(table_of({ teams = { 1, 1, 2, 3 }, seed = seed }):play "drop")] = true
  end
  assert(seen["0 0 1 0"] and seen["0 0 0 1"])
  seen["0 0 1 0"], seen["0 0 0 1"] = nil, nil
  assert(next(seen) == nil, next(seen))
end)

test.case("the highest stack is attacked", function()
  local game = table_of { seats = 4, options = { ["1:target"] = "highest", ["3:handicap"] = 2 } }
  assert(incoming(game:play "drop drop") == "0 0 2 0", incoming(game))
end)

test.case("an answer goes to every attacker, whole", function()
  local options = { target = "highest", ["1:target"] = "attackers", ["1:handicap"] = 2 }
  local game = table_of({ seats = 4, options = options }):play "seat:2 drop seat:4 drop"
  assert(incoming(game:play "drop drop drop") == "0 1 0 1", incoming(game))
end)

test.case("a knock-out goes to whoever hit last, and adds a quarter to their attacks", function()
  local game = table_of { seats = 3, options = { target = "highest", ["2:handicap"] = 9 } }
  game:play "drop seat:2 left*3 drop*30"
  game:expect { records = { ["knock-outs"] = 1 }, shown = { Power = "+25%" }, winners = false }
  game:expect { wells = { [2] = { outcome = "lost" }, [3] = { records = { ["knock-outs"] = 0 } } } }
end)

test.case("a quad after a knock-out sends five", function()
  local game = test.start {
    pack = "modern",
    mods = { "versus" },
    seats = 3,
    queue = "I I",
    options = { attacks = "lines", target = "highest" },
    board = "#.........\n" .. ("#########.\n"):rep(8),
  }
  game:play "seat:2 cw drop seat:1 cw right*9 drop seat:2 drop*30 seat:1 cw right*9 drop"
  game:expect { sent = 9, wells = { [3] = { gauges = { Incoming = 5 } } } }
end)

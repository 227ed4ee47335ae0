local stack = require "luamino.stack"
local test = require "luamino.test"

test.case(
  "nothing falls, at any level",
  function()
    test.start({ pack = "modern", level = 30 }):play("tick*2000"):expect { speed = 0, locked = 0 }
  end
)

test.case("a full well is emptied, and the game goes on", function()
  for _, pack in ipairs { "classic", "modern", "retro", "arcade", "gems", "puzzle" } do
    local game = test.start({ pack = pack }):play "drop*40"
    assert(game.outcome ~= "lost", pack)
    assert(pack == "puzzle" or table.concat(game.said):find "A fresh start", pack)
  end
end)

test.case("rising garbage does not end it either", function()
  for _, pack in ipairs { "classic", "modern", "arcade" } do
    local game = test.start { pack = pack, mods = { "survival" }, options = { interval = 1 } }
    game:play("tick*3000"):expect { outcome = false }
  end
end)

test.case("the well and the lines are saved as they change", function()
  local game = test.start { size = { 4, 8 }, queue = "O O", board = "#..." }
  game:play("drop"):expect {
    saved = { well = 1, ["well 1"] = "garbage,,O,O,", ["well 2"] = ",,O,O,", lines = 0 },
  }
  game:play("left*2 drop"):expect { saved = { ["well 2"] = "O,O,,,", lines = 1 } }
  assert(game.saved["well 3"] == nil)
end)

test.case("a stroke paints, or erases if it begins on a block", function()
  local game = test.start { size = { 4, 8 }, board = "..#." }
  game:play("press:well:1:1 drag:well:2:1 release"):expect { board = "###.", locked = 1 }
  game:play("press:well:3:1 drag:well:4:1 drag:well:2:1 release"):expect { board = "#..." }
  game:expect { saved = { ["well 1"] = "garbage,,,," } }
end)

test.case("the piece in play is not painted over", function()
  local game = test.start { size = { 4, 8 }, queue = "O", board = "@@..\n@@.." }
  game:play("tap:well:1:1"):expect { board = "@@..\n@@..", locked = 0 }
end)

test.case("a key empties the well", function()
  local game = test.start { size = { 4, 8 }, saved = { well = 1, ["well 1"] = "T,T,,," } }
  game:expect { board = "TT.." }
  game:play("+empty"):expect { board = "", saved = { ["well 1"] = false } }
end)

-- These restore into a stand-in for the game.
local VERSION_1 = { well = 1, ["well 1"] = "T,,bomb,gone,O,", ["well 2"] = ",,,,O," }

---@param saved table
---@param width integer
---@param height integer
---@return string blocks each as its name, column and row
local function restored(saved, width, height)
  local blocks = {}
  local game = { saved = saved, width = width, height = height, hidden = 0, get = function() end }
  function game.set(_, x, y, name) table.insert(blocks, name .. x .. y) end
  ---@type any, any
  local stand_in, pack = game, { pieces = { T = {}, O = {} }, blocks = { bomb = {} } }
  stack.restore(stand_in, pack)
  return table.concat(blocks, " ")
end

test.case("a saved well comes back, with garbage for blocks that the pack has lost", function()
  assert(restored(VERSION_1, 5, 8) == "T11 bomb31 garbage41 O51 O52")
  assert(restored(VERSION_1, 9, 8) == "T11 bomb31 garbage41 O51 O52")
end)

test.case("a smaller well takes what fits", function()
  assert(restored(VERSION_1, 4, 8) == "T11 bomb31 garbage41")
  local tower = { well = 1 }
  for y = 1, 9 do
    tower["well " .. y] = "T,"
  end
  assert(restored(tower, 4, 4) == "T11 T12")
end)

test.case("values that make no sense are passed over", function()
  assert(restored({ well = 2, ["well 1"] = "T," }, 4, 8) == "")
  assert(restored({ well = 1, ["well 1"] = true, ["well 2"] = 7 }, 4, 8) == "")
end)

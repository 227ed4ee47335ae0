local test = require "luamino.test"

local SHAFT = "#########.\n"
local INTO_THE_SHAFT = "cw right*9 drop"

---@param rows integer that lack only their last column, under one block
---@param setup? table
---@return luamino.TestGame
local function shaft(rows, setup)
  setup = setup or {}
  setup.pack, setup.queue = "modern", setup.queue or "I I I"
  setup.board = "#.........\n" .. SHAFT:rep(rows)
  return test.start(setup)
end

---@param game luamino.TestGame
---@return integer[] holes the column of each row of garbage's, from the top
local function holes(game)
  local columns = {}
  for row in game.board:gmatch "[^\n]*#[^\n]*" do
    columns[#columns + 1] = row:find "%."
  end
  return columns
end

test.case("one to four lines send 0, 1, 2 and 4", function()
  for lines, sent in ipairs { 0, 1, 2, 4 } do
    shaft(lines):play(INTO_THE_SHAFT):expect { lines = lines, sent = sent }
  end
end)

test.case(
  "the table is an option",
  function() shaft(1, { options = { attacks = "lines" } }):play(INTO_THE_SHAFT):expect { sent = 1 } end
)

test.case("a spin of two lines sends four", function()
  local board = [[
    ##@.......
    #.@@######
    ##@#######]]
  local game = test.start { pack = "modern", queue = "T", board = board }
  game:play("cw drop"):expect { lines = 2, sent = 4 }
end)

test.case("back-to-back sends one more, even after a lock that clears nothing", function()
  local game = shaft(8, { queue = "I O I" }):play(INTO_THE_SHAFT):play "drop"
  game:play(INTO_THE_SHAFT):expect { lines = 8, sent = 9 }
end)

test.case("the third clear in a row sends one more", function()
  local game = shaft(12):play(INTO_THE_SHAFT):play(INTO_THE_SHAFT):expect { sent = 9 }
  game:play(INTO_THE_SHAFT):expect { sent = 15 }
end)

test.case("an all-clear sends ten in all", function()
  local game = test.start { pack = "modern", queue = "I", board = SHAFT:rep(4) }
  game:play(INTO_THE_SHAFT):expect { sent = 10 }
end)

test.case("an attack first cancels what is pending", function()
  local game = shaft(4):play("receive:3"):expect { gauges = { Incoming = 3 } }
  game:play(INTO_THE_SHAFT):expect { sent = 1, gauges = { Incoming = 0 } }
end)

test.case(
  "nothing enters at a lock that clears",
  function() shaft(1):play("receive:3"):play(INTO_THE_SHAFT):expect { gauges = { Incoming = 3 } } end
)

test.case("eight rows enter at once, with one hole for each attack", function()
  local game = test.start({ queue = "O O" }):play "receive:3 receive:7 drop"
  local columns = holes(game:expect { gauges = { Incoming = 2 } })
  assert(#columns == 8 and columns[1] == columns[3] and columns[3] ~= columns[4], game.board)
  columns = holes(game:play "drop")
  assert(#columns == 10 and columns[4] == columns[10], game.board)
end)

test.case("the cap and the delay are options", function()
  local game = test.start { queue = "O O", options = { cap = 2, delay = 30 } }
  game:play("receive:5 drop"):expect { gauges = { Incoming = 5 } }
  game:play("tick*30 drop"):expect { gauges = { Incoming = 3 } }
end)

test.case("in a mess, the hole moves with every row", function()
  local game = test.start({ queue = "O", options = { mess = 100 } }):play "receive:3 drop"
  local columns = holes(game)
  assert(columns[1] ~= columns[2] and columns[2] ~= columns[3], game.board)
end)

-- stylua: ignore
local PACKS = {
  "arcade", "blobs", "capsules", "classic", "gems", "handheld", "master", "modern", "pento", "poly",
  "retro", "scanline",
}

test.case("on every pack, garbage enters and ends the game sooner", function()
  for _, pack in ipairs(PACKS) do
    local moves = ("left*9 drop +down tick*60 -down right*9 drop +down tick*60 -down "):rep(20)
    local alone = test.start({ pack = pack }):play(moves)
    local attacked = test.start({ pack = pack }):play("receive:1000 " .. moves)
    assert(attacked.outcome == "lost" and attacked.locked < alone.locked, pack)
  end
end)

test.case("a puzzle can be buried", function()
  local game = test.start { pack = "puzzle", options = { puzzle = 40 } }
  game:play("receive:16 left*3 drop drop drop"):expect { outcome = "lost", locked = 2 }
end)

test.case("gems attack by runs, and take the garbage beside them", function()
  local game = test.start { pack = "gems", queue = "rrr", board = "rr....\n######" }
  game:play("drop"):expect { lines = 2, sent = 1, board = "...###" }
end)

test.case("on gems and scanline, garbage lands on the stack", function()
  local game = test.start({ pack = "gems", queue = "rgb" }):play "receive:6 drop"
  game:expect { board = "..#...\n..r...\n..g...\n##b###" }
  game = test.start({ pack = "scanline", queue = "owwo" }):play "receive:8 drop"
  game:expect { board = ".......##.......\n.......ow.......\n#######wo#######" }
end)

test.case("a pack with its own attack and garbage keeps only the delay", function()
  for _, name in ipairs { "attacks", "cap", "mess" } do
    local value = name == "attacks" and "lines" or 1
    assert(not pcall(test.start, { pack = "blobs", options = { [name] = value } }), name)
  end
  local game = test.start { pack = "blobs", options = { delay = 600 } }
  game:play("receive:5 drop"):expect { gauges = { Incoming = 5 } }
  game:play("tick*300 drop"):expect { gauges = { Incoming = 0 } }
end)

test.case("what is spent on cancelling is counted beside what is sent", function()
  shaft(4):play("receive:3 " .. INTO_THE_SHAFT):expect { sent = 1, cancelled = 3 }
  shaft(4):play("receive:9 " .. INTO_THE_SHAFT):expect { sent = 0, cancelled = 4 }
end)

test.case("the speed goes by the clock, and not by the lines", function()
  local game = shaft(12):play((INTO_THE_SHAFT .. " "):rep(3)):expect { level = 2, speed = 1 }
  game:play("tick*1799"):expect { speed = 1 }
  game:play("tick"):expect { speed = 1.261 }
  test.start({ pack = "modern", level = 2 }):play("tick*1800"):expect { speed = 1.619 }
end)

test.case("a pack may keep its own speed", function()
  local game = test.start { pack = "arcade", level = 29 }
  game:expect({ speed = 0.9375 }):play("+down tick*80"):expect { level = 30, speed = 1.406 }
end)

test.case("zen and allclear do not fit a match", function()
  for _, name in ipairs { "zen", "allclear" } do
    local _, why = pcall(test.start, { pack = "modern", mods = { name } })
    assert(tostring(why):find(name .. " could make a match endless"), why)
  end
end)

test.case("two attacks that enter together lose nothing", function()
  for pack, blocks in pairs { blobs = 10, swap = 10, capsules = 4 } do
    for seed = 1, 8 do
      local function blocks_after(moves)
        local game = test.start({ pack = pack, seed = seed }):play(moves)
        return select(2, game:play(pack == "swap" and "tick*90" or "drop").board:gsub("[^.\n]", ""))
      end
      local half = "receive:" .. blocks // 2
      assert(blocks_after(half .. "*2") == blocks_after "" + blocks, pack .. " " .. seed)
    end
  end
end)

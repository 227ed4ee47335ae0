local test = require "luamino.test"

local TWO_LINES, KEY = "left*2 drop drop ", "+zone -zone "

---A game of Os in a narrow well, with so many lines cleared.
---@param lines integer
---@return luamino.TestGame
local function charged(lines)
  local game = test.start { size = { 4, 12 }, queue = ("O "):rep(99) }
  return game:play(TWO_LINES:rep(lines // 2))
end

test.case("eight lines are five seconds, up to twenty", function()
  charged(6):expect { gauges = { Zone = 6 }, shown = { Seconds = 0 } }
  charged(18):expect { shown = { Seconds = 10 } }
  charged(40):expect { gauges = { Zone = 32 }, shown = { Seconds = 20 } }
end)

test.case(
  "the key does nothing with less than a quarter",
  function() charged(6):play(KEY):expect { speed = 1.25, marks = { zone = false } } end
)

test.case("nothing falls until the time is up, and spare lines are kept", function()
  local game = charged(10):play(KEY .. "tick*299"):expect { speed = 0 }
  game:play("tick"):expect { speed = 1.5625, gauges = { Zone = 2 }, marks = { zone = false } }
end)

test.case("full rows count, sink under the rest, and go at the end", function()
  local game = charged(8):play(KEY .. "drop drop left*2 drop")
  game:expect { lines = 10, score = 20, board = "..OO\n..OO\nQQQQ\nQQQQ" }
  game:play("tick*300"):expect { lines = 10, board = "..OO\n..OO", gauges = { Zone = 0 } }
  game:expect { said = { "Zone: 2 rows" }, score = 21 }
end)

test.case("a pile of eight doubles the points made in the zone", function()
  local game = charged(8):play(KEY .. TWO_LINES:rep(4)):expect { score = 16 + 16 }
  game:play("tick*300"):expect { score = 16 + 32, board = "...." }
end)

test.case("the top of the well ends the zone, and only later the game", function()
  local game = charged(32):play(KEY .. TWO_LINES:rep(6))
  game:expect { outcome = false, board = "....", said = { "Zone: 12 rows" } }
  game:play("drop*7"):expect { outcome = "lost" }
end)

test.case(
  "with no pile, the top of the well is a loss",
  function() charged(32):play(KEY .. "drop*7"):expect { outcome = "lost" } end
)

test.case("a piece that locks above the rim ends only the zone", function()
  local game = test.start { pack = "modern", size = { 4, 6 }, queue = ("I "):rep(30) }
  game:play("drop*8 " .. KEY .. "drop*7"):expect { outcome = false, board = "....", lines = 15 }
end)

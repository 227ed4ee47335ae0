local test = require "luamino.test"

-- stylua: ignore
local PACKS = {
  "arcade", "blobs", "capsules", "classic", "gems", "handheld", "master", "modern", "pento", "poly",
  "retro", "scanline", "swap",
}

---@param board string
---@return integer
local function blocks(board) return select(2, board:gsub("[#%l]", "")) end

test.case("each seat starts with its own rows", function()
  local game = test.start { seats = 2, options = { ["2:handicap"] = 5 } }
  assert(
    blocks(game.wells[1].board) == 0 and blocks(game.wells[2].board) == 45,
    game.wells[2].board
  )
end)

test.case("the rows always leave room to play", function()
  local game = test.start { size = { 10, 8 }, options = { handicap = 15 } }
  assert(blocks(game:expect({ outcome = false }).board) == 36, game.board)
end)

test.case("every pack starts with more in its well, and plays on", function()
  for _, pack in ipairs(PACKS) do
    local even = test.start { pack = pack, mods = { "versus" } }
    local game = test.start { pack = pack, mods = { "versus" }, options = { handicap = 2 } }
    assert(blocks(game.board) > blocks(even.board), pack)
    game:play("tick*300"):expect { outcome = false }
  end
end)

test.case("a share scales a seat's attacks, and fractions add up", function()
  local function sent_by_three_lines(share)
    local game = test.start {
      pack = "modern",
      mods = { "versus" },
      seats = 2,
      options = { attacks = "lines", ["1:share"] = share },
      queue = "I I I",
      board = "#.........\n" .. ("###....###\n"):rep(3),
    }
    return game:play("drop drop drop"):expect({ lines = 3 }).wells[2].gauges.Incoming
  end
  for share, sent in pairs { [0] = 0, [50] = 1, [100] = 3, [250] = 7 } do
    assert(sent_by_three_lines(share) == sent, share)
  end
end)

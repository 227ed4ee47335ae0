-- Uses every method and field that controls a game, at random, on any pack.

local garbage = require "luamino.garbage"
local gravity = require "luamino.gravity"
local groups = require "luamino.groups"

local function any(list) return list[math.random(#list)] end
local function chance(odds) return math.random(odds) == 1 end

local function any_cell(game) return math.random(game.width), math.random(game.height) end

local DEEDS
DEEDS = {
  function(game)
    game:change { previews = math.random(0, 6), hold = any { true, false, "unlimited" } }
  end,
  function(game) game:change { shift_cells = math.random(2), drop_locks = chance(2) } end,
  function(game) game:change { repeat_ticks = chance(2) and { delay = 2, period = 0 } } end,
  function(game)
    game:change { initial = { "kick", "hold" }, soft_drop = chance(2) and { ticks = 1 } }
  end,
  function(game) game:place { name = any(game.piece_names), move = "turn" } end,
  function(game)
    local places = game:placements()
    if #places > 0 and game:place(any(places)) then game:lock() end
  end,
  function(game) game:set_lock_timer(math.random(40)) end,
  function(game) game:set_queue { any(game.piece_names), any(game.piece_names) } end,
  function(game) game:set_hold(chance(2) and any(game.piece_names) or nil) end,
  function(game)
    game:push_row(("#"):rep(game.width))
    game:clear()
  end,
  function(game) game:remove_row(1) end,
  function(game) game:add_lines(1) end,
  function(game) game:mark("piece", game.piece and { cells = game.piece.cells, style = "fill" }) end,
  function(game) game:gauge("Rest", game.piece and game.piece.lock_timer, 30) end,
  function(game) game:record("locked", game.pieces) end,
  function(game) game:save("left", game:held "left" and game:fits { x = 1 }) end,
  function(game) game:send(math.random(4)) end,
  function(game) game:change { rise = math.random(), pointer = not chance(4) } end,
  function(game) game:swap(1, 1, any_cell(game)) end,
  function(game) game:end_move() end,
  function(game)
    local x, y = any_cell(game)
    if game.piece_names[1] then game:put { name = any(game.piece_names), x = x, y = y } end
  end,
  function(game)
    local piece = game.piece_names[1]
    game:mark("hand", { area = "extra", piece = piece, text = game.ticks, rides = chance(2) })
  end,
  function(game) game:next(chance(2) and { label = game.ticks, now = chance(20) } or nil) end,
  function(game)
    local deeds, cards = {}, {}
    for n = 1, 3 do
      deeds[n], cards[n] = any(DEEDS), { title = n, disabled = n > 1 and chance(3) }
    end
    game:ask({ title = game.ticks, cards = cards }, function(_, n) deeds[n](game) end)
  end,
}

return function(pack)
  pack.start_ticks = 3
  pack.rank = { "-locked", "score" }
  pack.areas.extra = { width = 4, height = 4 }
  table.insert(pack.keys, { name = "again", repeats = true })

  for event in ("spawn key turn blocked land clear settle pointer"):gmatch "%S+" do
    pack:on(event, function(game)
      if chance(4) then any(DEEDS)(game) end
    end)
  end

  local next_row, incoming = garbage.rows(pack), garbage.queue()
  pack:on("receive", function(game, attack) incoming:add(attack.amount, next_row(game)) end)
  pack:on("settle", function(game)
    for _, row in ipairs(incoming:take(game, 1)) do
      game:push_row(row)
    end
  end)

  function pack.action(name) return chance(9) and name == "left" and "right" or nil end
  function pack.find_kicks(turn) return chance(3) and { { 0, -1 }, table.unpack(turn.kicks) } or nil end

  local find_clear = pack.find_clear
  function pack.find_clear(game)
    if chance(12) and pcall(game.unlock, game) then return nil end
    if gravity.groups(game, groups.find(game, "piece"), 2) then return game:wait(2) end
    local clear = find_clear(game)
    if clear and chance(3) then clear.chain = math.random(9) end
    return clear
  end
end

-- Counts the key presses that you waste, and shows the shortest way.

local figures = require "luamino.figures"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"
local ways = require "luamino.ways"

local retry = luamino.option("retry", { label = "Retry after a wasted key", default = false })

local STEERS = { left = true, right = true, cw = true, ccw = true, flip = true }

--- Returns the shortest way to where a piece has just locked, unless that takes a soft drop.
---@param game luamino.Game
---@param name string
---@return luamino.Placement?
local function shortest_way(game, name)
  local blocks = stack.newest(game)
  for _, block in ipairs(blocks) do
    game:set(block[1], block[2], nil)
  end
  local way = ways.to(game, name, blocks)
  for _, block in ipairs(blocks) do
    game:set(block[1], block[2], block.name, block.tick, block.serial)
  end
  return way and not table.concat(way.moves):find "down" and way or nil
end

---@param pack luamino.Pack
return function(pack)
  needs.rows(pack)
  pack.revision = 2
  pack.help = pack.help .. " Place each piece with as few key presses as you can."
  figures.lead(pack, "Wasted", "Streak")
  pack.exact_placements = true

  local faults, streak, presses, judged = 0, 0, 0, 0
  local name ---@type string

  ---@param game luamino.Game
  local function show(game)
    game:show("Wasted", faults)
    game:show("Streak", streak)
    game:record("faults", faults)
  end

  --- Counts a press. Those on a resting piece are free, since spins and high speeds need them.
  ---@param game luamino.Game
  ---@param key string
  local function count(game, key)
    if STEERS[key] and game.piece and not game.piece.resting then presses = presses + 1 end
  end

  pack:on("start", show, "finesse")
  pack:on("spawn", function(game)
    name, presses, judged = game.piece.name, 0, game.pieces
  end, "finesse")
  pack:on("key", function(game, key)
    if key.down then count(game, key.name) end
  end, "finesse")

  local action, find_clear = pack.action, pack.find_clear
  function pack.action(key, game)
    if not game:held(key) then count(game, key) end -- a move with no key is a tap
    return action(key, game)
  end

  function pack.find_clear(game)
    if game.pieces == judged then return find_clear(game) end
    judged = game.pieces

    local way = presses > 0 and shortest_way(game, name)
    local wasted = way and math.max(0, presses - way.presses) or 0
    faults, streak = faults + wasted, wasted == 0 and streak + 1 or 0
    show(game)
    game:mark("finesse", nil)
    if not way or wasted == 0 then return find_clear(game) end

    game:say("Shortest: " .. ways.in_words(way))
    game:sound "warning"
    if not retry then return find_clear(game) end
    game:mark("finesse", { cells = way.cells, color = "white" })
    return game:unlock()
  end
end

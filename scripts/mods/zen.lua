-- Nothing falls and you cannot lose. Paint blocks, and find them there next time.

local figures = require "luamino.figures"
local needs = require "luamino.needs"
local random = require "luamino.random"
local stack = require "luamino.stack"

local TICKS_BETWEEN_SAVES = 60

--- Returns whether the game would be lost now, or after one more row from below.
---@param game luamino.Game
---@return boolean
local function is_full(game)
  local piece, ceiling = game.piece, game.height + game.hidden
  if stack.count(game, math.min(game.height + 1, ceiling)) > 0 then return true end
  if not piece then return false end
  for _, cell in ipairs(piece.cells) do
    if cell[2] == ceiling and piece.resting then return true end
  end
  return not game:fits {}
end

---@param game luamino.Game
local function make_room(game)
  if is_full(game) and stack.height(game) > 0 then
    stack.wipe(game)
    game:say "A fresh start"
  end
end

---@param game luamino.Game
local function keep(game)
  local lines = (math.tointeger(game.saved.lines) or 0) + game.lines
  game:show("Lines in all", lines)
  game:save("lines", lines)
  stack.save(game)
end

--- Lets the pointer paint and erase, and a key empty the well. Each is a move, which undo takes back.
---@param pack luamino.Pack
local function add_editor(pack)
  -- A stroke erases if it begins on a block.
  local is_erasing, has_changed = false, false

  pack:on("pointer", function(game, at)
    if at.phase == "release" and has_changed then
      has_changed = false
      game:end_move()
      keep(game)
    end
    if at.phase == "press" then is_erasing = at.area == "well" and game:get(at.x, at.y) ~= nil end
    if at.area ~= "well" or at.phase == "hover" or at.phase == "release" then return end
    if not game.piece or is_erasing ~= (game:get(at.x, at.y) ~= nil) then return end
    for _, cell in ipairs(game.piece.cells) do
      if cell[1] == at.x and cell[2] == at.y then return end
    end
    game:set(at.x, at.y, not is_erasing and "garbage" or nil)
    game:sound "move"
    has_changed = true
  end, "editor")

  table.insert(pack.keys, { name = "empty", label = "Empty", key = "Backspace" })
  pack:on("key", function(game, key)
    if key.name ~= "empty" or not key.down or not game.piece or stack.height(game) == 0 then
      return
    end
    stack.wipe(game)
    game:sound "blast"
    game:end_move()
    keep(game)
  end, "editor")
end

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  needs.solo(pack, "zen could make a match endless")
  pack.revision = 2
  pack.help = pack.help
    .. " Here nothing falls and you cannot lose. Click or tap the well to paint and erase blocks."
  figures.lead(pack, "lines")
  pack.rank = "lines"
  pack.speed, pack.top_out = 0, {}
  pack.drop_speed = pack.drop_speed or math.huge

  local next_piece, any_piece = pack.next_piece, random.uniform()
  function pack.next_piece(game) return next_piece(game) or any_piece(game) end

  pack:on("start", function(game)
    if stack.height(game) > 0 then return end -- a board from the pack or a mod comes first
    stack.restore(game, pack)
    if #game:full_rows() > 0 then game:clear() end -- as in a well that is now narrower
  end, "zen")

  for _, event in ipairs { "spawn", "settle" } do
    pack:on(event, make_room, "zen")
    pack:on(event, keep, "zen")
  end
  pack:on("over", keep, "zen")
  add_editor(pack)

  -- Another mod may change the well at any time.
  pack:on("tick", function(game)
    if not game.piece then return end
    make_room(game)
    if game.ticks % TICKS_BETWEEN_SAVES == 0 then keep(game) end
  end, "zen")
end

-- Drag pieces from a tray onto the board. Full rows and full columns clear.

local cursor = require "luamino.cursor"
local luamino = require "luamino"
local random = require "luamino.random"

-- Each shape comes in every way that it can be turned. `odds` is how often it is dealt.
-- stylua: ignore
local SHAPES = {
  Dot    = { odds = 2, color = "white",   rows = { "#" } },
  Pair   = { odds = 4, color = "lime",    rows = { "##" } },
  Three  = { odds = 5, color = "teal",    rows = { "###" } },
  Four   = { odds = 5, color = "cyan",    rows = { "####" } },
  Long   = { odds = 3, color = "red",     rows = { "#####" } },
  Nook   = { odds = 5, color = "pink",    rows = { "#.", "##" } },
  Corner = { odds = 3, color = "magenta", rows = { "#..", "#..", "###" } },
  Box    = { odds = 6, color = "yellow",  rows = { "##", "##" } },
  Wide   = { odds = 4, color = "gold",    rows = { "###", "###" } },
  Huge   = { odds = 2, color = "brown",   rows = { "###", "###", "###" } },
  T      = { odds = 4, color = "purple",  rows = { "###", ".#." } },
  L      = { odds = 3, color = "orange",  rows = { "###", "#.." } },
  J      = { odds = 3, color = "blue",    rows = { "###", "..#" } },
  S      = { odds = 2, color = "green",   rows = { ".##", "##." } },
  Z      = { odds = 2, color = "#f06a8a", rows = { "##.", ".##" } },
}

local SLOTS, SLOT_SIDE = 3, 5
-- A combo lasts through this many pieces that clear nothing.
local COMBO_GRACE = 2
local DEAL_TRIES = 20

local pack = luamino.pack {
  name = "Tray",
  about = "Drag pieces onto the board, and fill rows and columns. There is no hurry.",
  help = "Drag each of the three pieces onto the board. A full row or column clears. Clear again "
    .. "within three pieces to multiply your points. The game ends when none of your pieces fits.",
  revision = 1,

  falling = false,
  well = { width = 8, height = 8, hidden = 0 },
  areas = { tray = { width = SLOTS * (SLOT_SIDE + 1) - 1, height = SLOT_SIDE } },
  keys = { { name = "cw", label = "Next piece" } },
  figures = { "score", "Combo", "pieces" },
  clear_ticks = 14,
  bot = { score = { lines = 350, row_changes = -36, column_changes = -19 } },

  theme = {
    background = "#14443c",
    edge = "#d8b070",
    accent = "#ffcf7a",
    backdrop = "checks",
  },
  music = {
    tempo = 88,
    [[@4 v9 o5 l8 d4 f a g4 f4 | e4 g e c2 | d4 f a >d4 c4< | a2. r4 |
      b-4 a g f4 d4 | g4 f e c4 e4 | f e d e f4 e4 | d2. r4]],
    "@2 v9 o3 l4 d a f a | c g e g | d a f a | <a> e a e | <b-> f d f | c g e g | <b-> f <a> e | d a d2",
  },
}

--- A piece in one of its facings.
---@class tray.Piece
---@field name string
---@field facing string
---@field rows string[] its picture

---@param rows string[]
---@return string[]
local function turned(rows)
  local result = {}
  for x = 1, #rows[1] do
    result[x] = ""
    for y = #rows, 1, -1 do
      result[x] = result[x] .. rows[y]:sub(x, x)
    end
  end
  return result
end

---@type table<string, tray.Piece[]>, table<string, number>
local facings_of, odds = {}, {}
for name, shape in pairs(SHAPES) do
  local facings, rows = {}, shape.rows
  facings_of[name], odds[name] = {}, shape.odds
  repeat
    local facing = tostring(#facings_of[name])
    facings[facing] = { shape = table.concat(rows, "\n") }
    table.insert(facings_of[name], { name = name, facing = facing, rows = rows })
    rows = turned(rows)
  until table.concat(rows, "\n") == facings["0"].shape
  pack.pieces[name] = { color = shape.color, facings = facings }
end
pack.next_piece = random.weighted(odds)

-- The pieces in the tray, by slot, and the slot whose piece is being dragged or is at the cursor.
---@type (tray.Piece|nil)[], integer?
local tray, chosen = {}, nil
local combo, misses = 0, 0

---@param piece tray.Piece
---@param x integer
---@param y integer
---@return luamino.Pose
local function pose(piece, x, y) return { name = piece.name, facing = piece.facing, x = x, y = y } end

--- Returns the places where a piece fits, or at most `max` of them.
---@param game luamino.Game
---@param piece tray.Piece
---@param max? integer
---@return luamino.Cell[]
local function places(game, piece, max)
  local found = {}
  for y = 1, game.height - #piece.rows + 1 do
    for x = 1, game.width - #piece.rows[1] + 1 do
      if game:fits(pose(piece, x, y)) then found[#found + 1] = { x, y } end
      if #found == max then return found end
    end
  end
  return found
end

--- Returns the cells of the full rows and columns, and how many of those there are.
---@param game luamino.Game
---@param is_taken fun(x: integer, y: integer): any
---@return luamino.Cell[], integer
local function full_lines(game, is_taken)
  local cells, lines = {}, 0
  ---@type fun(x: integer, y: integer, dx: integer, dy: integer, length: integer)
  local function add_if_full(x, y, dx, dy, length)
    for i = 0, length - 1 do
      if not is_taken(x + i * dx, y + i * dy) then return end
    end
    for i = 0, length - 1 do
      cells[#cells + 1] = { x + i * dx, y + i * dy }
    end
    lines = lines + 1
  end
  for y = 1, game.height do
    add_if_full(1, y, 1, 0, game.width)
  end
  for x = 1, game.width do
    add_if_full(x, 1, 0, 1, game.height)
  end
  return cells, lines
end

function pack.find_clear(game)
  local cells, lines = full_lines(game, function(x, y) return game:get(x, y) end)
  return lines > 0 and { cells = cells, lines = lines } or nil
end

function pack.score(lock, game)
  misses = lock.lines > 0 and 0 or misses + 1
  combo = lock.lines > 0 and combo + 1 or misses > COMBO_GRACE and 0 or combo
  game:show("Combo", combo)
  return #lock.cells + 10 * lock.lines * lock.lines * combo + (lock.all_clear and 300 or 0)
end

pack:on("lock", function(game, lock)
  if lock.lines == 0 or lock.all_clear then return end
  local lines = lock.lines > 1 and lock.lines .. " lines " or ""
  game:cheer {
    text = lines .. (combo > 1 and "combo " .. combo or ""),
    tier = lock.lines >= 3 and "great" or (lock.lines == 2 or combo > 1) and "good" or "quiet",
    streak = combo,
  }
end, "cheer")

--- Draws a slot's piece, in grey if it fits nowhere.
---@param game luamino.Game
---@param slot integer
---@param rides? boolean
local function draw_slot(game, slot, rides)
  local piece = tray[slot]
  game:mark("slot " .. slot, piece and {
    area = "tray",
    piece = piece.name,
    facing = piece.facing,
    x = (slot - 1) * (SLOT_SIDE + 1) + 1 + (SLOT_SIDE - #piece.rows[1]) // 2,
    y = 1 + (SLOT_SIDE - #piece.rows) // 2,
    color = #places(game, piece, 1) == 0 and "#4c5c58" or nil,
    rides = rides,
  })
end

--- Shows where the chosen piece would go, and the lines that it would clear.
---@type fun(game: luamino.Game, x: integer?, y: integer?)
local function draw_ghost(game, x, y)
  local piece = tray[chosen]
  if not (piece and x and y and game:fits(pose(piece, x, y))) then
    game:mark("ghost", nil)
    return game:mark("lines", nil)
  end
  local cells = full_lines(game, function(at_x, at_y)
    local row = piece.rows[#piece.rows - (at_y - y)]
    return game:get(at_x, at_y) or row and at_x >= x and row:sub(at_x - x + 1, at_x - x + 1) == "#"
  end)
  game:mark("ghost", { piece = piece.name, facing = piece.facing, x = x, y = y, style = "ghost" })
  game:mark("lines", { cells = cells, style = "fill", color = "#fff0c0" })
end

---@type fun(game: luamino.Game, x: integer?, y: integer?)
local function put(game, x, y)
  local piece = tray[chosen]
  if not (piece and chosen and x and y) then return end
  if not game:put(pose(piece, x, y)) then return game:sound "blocked" end
  tray[chosen] = nil
  draw_slot(game, chosen)
  draw_ghost(game, nil, nil)
  game:mark("cursor", nil)
end

local keys_cursor = cursor.new(pack, {
  label = "Place",
  press = put,
  draw = function(game, x, y)
    local piece = x and tray[chosen]
    game:mark("cursor", piece and {
      piece = piece.name,
      facing = piece.facing,
      x = x,
      y = y,
      style = "outline",
      color = game:fits(pose(piece, x, y)) and "white" or "red",
    })
    draw_ghost(game, x, y)
  end,
})

---@param slot integer
local function choose(slot)
  local rows = tray[slot].rows
  chosen, keys_cursor.width, keys_cursor.height = slot, #rows[1], #rows
end

--- Gives the cursor the next piece in the tray.
---@param game luamino.Game
local function choose_next(game)
  for step = 1, SLOTS do
    local slot = ((chosen or 0) + step - 1) % SLOTS + 1
    if tray[slot] then
      choose(slot)
      return keys_cursor:update(game)
    end
  end
end

pack:on("key", function(game, key)
  if key.name ~= "cw" or not key.down or not keys_cursor.is_shown then return end
  game:sound "turn"
  choose_next(game)
end, "cursor")

---@type integer?
local dragged

pack:on("pointer", function(game, at)
  local x, y = at.area == "well" and at.x or nil, at.y
  if at.phase == "press" and at.area == "tray" then
    local slot = (at.x - 1) // (SLOT_SIDE + 1) + 1
    if not tray[slot] then return end
    dragged = slot
    choose(slot)
    draw_slot(game, slot, true)
    game:sound "hold"
  elseif dragged and at.phase == "drag" then
    draw_ghost(game, x, y)
  elseif dragged and at.phase == "release" then
    draw_slot(game, dragged)
    draw_ghost(game, nil, nil)
    put(game, x, y)
    dragged = nil
  end
end, "drag")

--- Counts the pieces in the tray that fit somewhere.
---@param game luamino.Game
---@return integer
local function count_fitting(game)
  local count = 0
  for _, piece in pairs(tray) do
    count = count + #places(game, piece, 1)
  end
  return count
end

--- Refills an empty tray, if it can with pieces that all fit, and ends a game that is stuck.
---@param game luamino.Game
local function next_turn(game)
  for _ = 1, next(tray) and 0 or DEAL_TRIES do
    for slot = 1, SLOTS do
      local facings = facings_of[pack.next_piece(game)]
      tray[slot] = facings and facings[game:random(#facings)]
    end
    if count_fitting(game) == SLOTS then break end
  end
  for slot = 1, SLOTS do
    draw_slot(game, slot, slot == dragged)
  end
  game:show("Combo", combo)
  if not dragged then choose_next(game) end
  if count_fitting(game) == 0 then game:finish("lost", "None of your pieces fits.") end
end

pack:on("start", next_turn, "deal")
pack:on("settle", next_turn, "deal")

function pack.find_moves(game)
  local moves = {}
  for slot, piece in pairs(tray) do
    local x = (slot - 1) * (SLOT_SIDE + 1) + 1 + SLOT_SIDE // 2
    for _, place in ipairs(places(game, piece)) do
      moves[#moves + 1] = ("press:tray:%d:3 drag:well:%d:%d release"):format(x, place[1], place[2])
    end
  end
  return moves
end

return pack

-- The 2004 portable game: make squares of one colour, for a line to sweep away to the beat.

local garbage = require "luamino.garbage"
local gravity = require "luamino.gravity"
local groups = require "luamino.groups"
local luamino = require "luamino"
local match = require "luamino.match"
local random = require "luamino.random"
local theme = require "luamino.theme"

-- A capital places a jewel, and a digit a block that the line has swept.
local blocks = {
  orange = { color = "#ff8a24", mark = "o" },
  orange_jewel = { color = "#ff8a24", mark = "O", glyph = "◆" },
  orange_swept = { color = "#7a3a0c", mark = "1" },
  white = { color = "#eef2f8", mark = "w" },
  white_jewel = { color = "#eef2f8", mark = "W", glyph = "◆" },
  white_swept = { color = "#69738a", mark = "2" },
}
local color_of = {}
for name in pairs(blocks) do
  color_of[name] = name:match "^%a+"
end
local JEWELS = { orange_jewel = true, white_jewel = true }
local SWEPT = { orange_swept = "orange", white_swept = "white" }

local SHEET = [[
  0   1   2   3
  AB  CA  DC  BD
  CD  DB  BA  AC
]]

-- A piece is named for its blocks, in reading order. One in thirty has a jewel.
local pieces, weights = {}, {}
for first, weight in pairs { o = 29, w = 29, O = 1, W = 1 } do
  for _, rest in ipairs { "ooo", "oow", "owo", "oww", "woo", "wow", "wwo", "www" } do
    local name, spawn = first .. rest, { y = function(well) return well.height + 1 end }
    pieces[name] = { color = "white", facings = match.facings(SHEET, name), spawn = spawn }
    weights[name] = weight
  end
end

local pack = luamino.pack {
  name = "Scanline",
  about = "Make squares of one colour, for a passing line to sweep away in time with the music.",
  help = "Drop the pieces to make 2×2 squares of one colour. A line crosses the well and sweeps "
    .. "them away. If it takes four or more in one crossing, each scores four times as much. You "
    .. "lose when the blocks reach the top.",
  figures = { "score", "This pass", "level", "time" },
  revision = 1,

  well = { width = 16, height = 10, hidden = 2 },
  blocks = blocks,
  pieces = pieces,
  next_piece = random.weighted(weights),
  previews = 3,
  ghost = false,
  top_out = { "spawn", "above" },

  drop_speed = false,
  soft_drop = { ticks = 1, locks = true, repress = true },

  level = function(game) return game.start_level + game.lines // 20 end,
}

-- A piece hangs above the well for a while, unless down is pressed.
local HANG_TICKS = 90
local falls_at, square_side = 0, 2

pack:on("spawn", function(game) falls_at = game.ticks + HANG_TICKS end, "hang")
pack:on("key", function(game, key)
  if key.name == "down" and key.down then falls_at = math.min(falls_at, game.ticks + 1) end
end, "hang")
pack:on("tick", function(game)
  if game.ticks == falls_at then game:refresh() end
end, "hang")

function pack.speed(level, game)
  return game.ticks < falls_at and 0 or math.min(1.5 * 1.08 ^ level, 30)
end

-- Squares

-- If a mod has made the blocks bigger, a single block must still not count as a square.
pack:on("spawn", function(game)
  local block_side = math.ceil(math.sqrt(#game.piece.cells) / 2)
  square_side = block_side + 1
end, "side")

--- Returns the cells of every square of landed blocks of one kind. Squares may overlap.
---@param game luamino.Game
---@param kind_of table<string, any> by a block's name; one that is absent makes no square
---@return luamino.Cell[][]
local function squares(game, kind_of)
  local columns, found = {}, {}
  for x = 1, game.width do
    columns[x] = {}
    for y = 1, game.height do
      local name = game:get(x, y)
      if not name then break end
      columns[x][y] = kind_of[name] or false
    end
  end
  for left = 1, game.width - square_side + 1 do
    for bottom, kind in ipairs(columns[left]) do
      local cells = {}
      for i = 0, square_side * square_side - 1 do
        local x, y = left + i % square_side, bottom + i // square_side
        if not kind or columns[x][y] ~= kind then break end
        cells[#cells + 1] = { x, y }
      end
      if #cells == square_side * square_side then found[#found + 1] = cells end
    end
  end
  return found
end

--- Outlines the squares, and returns their cells.
---@param game luamino.Game
---@return luamino.Cell[]
local function mark_squares(game)
  local cells, seen = {}, {}
  for _, square in ipairs(squares(game, color_of)) do
    for _, cell in ipairs(square) do
      local key = cell[2] * 100 + cell[1]
      if not seen[key] then cells[#cells + 1] = cell end
      seen[key] = true
    end
  end
  game:mark("squares", { cells = cells, color = "#3cf0ff" })
  return cells
end

-- Blocks fall while the next piece is steered. Those with no room under the rim are lost.
local may_fall = true

pack:on("settle", function(game)
  gravity.cells(game, game.hidden) -- out of the next piece's way
  match.trim(game, game.height)
  may_fall = true
end, "gravity")
pack:on("clear", function() may_fall = true end, "gravity")
pack:on("tick", function(game)
  if not may_fall then return end
  may_fall = gravity.cells(game, 1)
  mark_squares(game)
end, "gravity")

-- The line

---@param game luamino.Game
---@param x integer
---@param y integer
local function sweep_block(game, x, y)
  local name, tick, serial = game:get(x, y)
  game:set(x, y, color_of[name] .. "_swept", tick, serial)
end

---Sweeps all the blocks of a jewel's colour that are joined to it.
---@param game luamino.Game
---@param x integer
---@param y integer
local function sweep_from_jewel(game, x, y)
  ---@type luamino.Joins
  local function joins(a, b) return color_of[a.name] ~= nil and color_of[a.name] == color_of[b.name] end
  for _, group in ipairs(groups.find(game, joins)) do
    for _, block in ipairs(group) do
      if block[1] == x and block[2] == y then
        for _, joined in ipairs(group) do
          sweep_block(game, joined[1], joined[2])
        end
        return game:sound "blast"
      end
    end
  end
end

--- Moves the line to a column, and returns whether anything there is swept.
---@param game luamino.Game
---@param x integer
---@return boolean
local function sweep_column(game, x)
  for _, cell in ipairs(mark_squares(game)) do
    if cell[1] == x then
      local sweep = JEWELS[game:get(x, cell[2])] and sweep_from_jewel or sweep_block
      sweep(game, x, cell[2])
    end
  end
  local line, any = {}, false
  for y = 1, game.height do
    line[y], any = { x, y }, any or SWEPT[game:get(x, y)] ~= nil
  end
  game:mark("line", { cells = line, color = "#ffe14a", style = "fill" })
  return any
end

-- stylua: ignore
local TUNE = {
  [[@5 v10 l8
    o5 a r >c e r d c r | <a r g a r4 e g | f r a >c r e c r | <b r g d r4 g b |
    o5 a r >c e r g e r | d r c <a r4 g a | >c r <a f r a >c d | e4 r d r <b g4]],
  "@3 v6 q4 l8 o2 [[r a]8 [r f]4 [r g]4]2",
  "@6 v8 l8 [o2 c o8 c]32",
  "@4 v5 l1 o4 e e c d e e f d",
}

-- Every four levels bring another sky, and another tempo for the tune and the line.
local SCENES = {
  { tempo = 120, sky = "#141c3a" },
  { tempo = 150, sky = "#3a1238" },
  { tempo = 90, sky = "#0c3230" },
  { tempo = 180, sky = "#3c1618" },
}

---@param scene { tempo: integer, sky: string }
---@return { theme: luamino.Theme, music: luamino.Music }
local function looks_of(scene)
  return {
    theme = { background = scene.sky, accent = "#ffe14a", blocks = "flat", backdrop = "stripes" },
    music = { tempo = scene.tempo, table.unpack(TUNE) },
  }
end

local scene = SCENES[1]
pack.theme, pack.music = looks_of(scene).theme, looks_of(scene).music
pack.sounds = { clear = "@5 l16 o6 e a >e8", big_clear = "@5 l16 o6 e a >c e a8" }

-- The line crosses a column per eighth note. Swept blocks clear once it has passed them all.
local pass_began, squares_in_pass = nil, 0
local has_swept, is_clear_due = false, false

---@param game luamino.Game
local function move_line(game)
  local function column_ticks() return math.max(2, math.floor(30 * game.tick_rate / scene.tempo)) end

  if not pass_began or game.ticks - pass_began >= game.width * column_ticks() then
    local next_scene = SCENES[math.max(0, game.level - 1) // 4 % #SCENES + 1]
    if next_scene ~= scene then
      local looks = looks_of(next_scene)
      theme.set(pack, game, looks.theme)
      game:change { music = looks.music }
    end
    scene, pass_began, squares_in_pass = next_scene, game.ticks, 0
    game:show("This pass", 0)
  end

  local ticks = game.ticks - pass_began
  local is_past = ticks == game.width * column_ticks() - 1
  if ticks % column_ticks() == 0 then
    is_past = not sweep_column(game, ticks // column_ticks() + 1)
    has_swept = has_swept or not is_past
  end
  if is_past and has_swept then
    has_swept, is_clear_due = false, true
    game:clear()
  end
end

pack:on("start", move_line, "line")
pack:on("tick", move_line, "line")

function pack.find_clear(game)
  if not is_clear_due then return nil end
  is_clear_due = false
  local cells = {}
  for _, group in ipairs(groups.find(game, "color")) do
    if SWEPT[group[1].name] then table.move(group, 1, #group, #cells + 1, cells) end
  end
  return match.clear(game, cells, #squares(game, SWEPT))
end

-- Points

---@param count integer the squares of one pass
---@return integer
local function points_for(count) return count * (count >= 4 and 160 or 40) end

---@param game luamino.Game
---@return boolean
local function leaves_one_color(game)
  local left = {}
  for _, group in ipairs(groups.find(game, "color")) do
    local name = group[1].name
    if color_of[name] and not SWEPT[name] then left[color_of[name]] = true end
  end
  return left.orange ~= left.white
end

function pack.score(lock, game)
  local points = lock.soft_rows - points_for(squares_in_pass)
  squares_in_pass = squares_in_pass + lock.lines
  points = points + points_for(squares_in_pass)
  game:show("This pass", squares_in_pass)
  if lock.all_clear then
    game:say "All clear"
    return points + 10000
  elseif lock.lines > 0 and leaves_one_color(game) then
    game:say "One colour"
    return points + 1000
  end
  return points
end

-- In a well so wide and low, one attack of whole rows would end the game.
pack.versus = {
  garbage = function(amount, game) garbage.scatter(game, 2 * amount) end,
  meter = 16 * 10 // 2,
}

return pack

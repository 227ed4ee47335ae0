-- Empty the well with the pieces that you are given, again and again. There is always a way.

local figures = require "luamino.figures"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"

local problems =
  luamino.option("problems", { label = "Problems", default = 15, min = 1, max = 1000 })
local hints = luamino.option("hints", { label = "Outline the answer", default = false })

local ROWS = 4
local MIN_PIECES, MAX_PIECES, PROBLEMS_PER_SIZE = 2, 6, 3
local MISSES_BEFORE_HINT = 2
local TRIES = 40
local MAX_SPEED = 1

---@alias allclear.Step { name: string, cells: luamino.Cell[] }
---@alias allclear.Problem { heights: integer[], steps: allclear.Step[] }

--- Returns each facing of each piece, as cells counted right and down from its top-left block.
---@param pack luamino.Pack
---@return allclear.Step[]
local function shapes_of(pack)
  local shapes = {}
  for name, piece in pairs(pack.pieces) do
    for _, facing in pairs(luamino.expand(piece, pack).facings) do
      local cells, y, first = {}, 0, nil
      for row in facing.shape:gmatch "%S+" do
        for x in row:gmatch "()[^.]" do
          first = first or { x, y }
          cells[#cells + 1] = { x - first[1], y - first[2] }
        end
        y = y + 1
      end
      shapes[#shapes + 1] = { name = name, cells = cells }
    end
  end
  return shapes
end

--- Returns the cells of a shape that starts at the top of column `x`, if it can be lifted straight
--- out.
---@param heights integer[]
---@param shape allclear.Step
---@param x integer
---@return luamino.Cell[]?
local function lift(heights, shape, x)
  local cells, taken = {}, {}
  for i, offset in ipairs(shape.cells) do
    local column, y = x + offset[1], heights[x] - offset[2]
    taken[column] = (taken[column] or 0) + 1
    if y < 1 or heights[column] ~= y + taken[column] - 1 then return nil end
    cells[i] = { column, y }
  end
  return cells
end

--- Makes a problem by lifting different pieces out of full rows, each next to the hole so far.
--- Dropping them back in reverse order solves it.
---@param shapes allclear.Step[]
---@param width integer
---@param pieces integer
---@return allclear.Problem
local function carve(shapes, width, pieces)
  local heights, steps, is_used = {}, {}, {}
  for x = 1, width do
    heights[x] = ROWS
  end
  local left = math.random(width)
  local right = left
  for _ = 1, pieces do
    local choices = {}
    for _, shape in ipairs(shapes) do
      for x = math.max(1, left - 1), math.min(width, right + 1) do
        local cells = not is_used[shape.name] and lift(heights, shape, x)
        if cells then table.insert(choices, { name = shape.name, cells = cells }) end
      end
    end
    if #choices == 0 then break end
    local step = choices[math.random(#choices)]
    for _, cell in ipairs(step.cells) do
      heights[cell[1]] = cell[2] - 1
      left, right = math.min(left, cell[1]), math.max(right, cell[1])
    end
    is_used[step.name] = true
    table.insert(steps, 1, step)
  end
  return { heights = heights, steps = steps }
end

--- Carves several problems, and returns the one with the most pieces, and then the narrowest hole.
---@param shapes allclear.Step[]
---@param width integer
---@param pieces integer
---@return allclear.Problem
local function invent(shapes, width, pieces)
  local best, best_merit = nil, -1
  for _ = 1, TRIES do
    local problem = carve(shapes, width, pieces)
    local merit = width * #problem.steps
    for _, height in ipairs(problem.heights) do
      if height == ROWS then merit = merit + 1 end
    end
    if merit > best_merit then
      best, best_merit = problem, merit
    end
  end
  return best --[[@as allclear.Problem]]
end

---@param pack luamino.Pack
return function(pack)
  needs.seven(pack)
  needs.free_play(pack)
  needs.well(pack, 8, 3 * ROWS)
  needs.solo(pack, "allclear could make a match endless")
  pack.revision = 1
  pack.help = pack.help
    .. " Empty the well with each set of pieces that you are given. A miss starts that set again."
  figures.lead(pack, "Solved", "Misses", "time")
  pack.rank = { "solved", "-misses", "-ticks" }
  pack.previews = math.max(pack.previews, MAX_PIECES - 1)
  function pack.next_piece() return nil end
  luamino.allow "never_dealt"

  local speed = pack.speed -- at a high speed, not every column can be reached
  function pack.speed(level, game) return math.min(speed(level, game), MAX_SPEED) end

  local shapes, problem ---@type allclear.Step[], allclear.Problem
  local solved, misses, misses_before = 0, 0, 0
  local rows_gone, pieces_left, is_emptied = 0, 0, false

  ---@param game luamino.Game
  local function set_up(game)
    stack.wipe(game)
    rows_gone, pieces_left = math.min(table.unpack(problem.heights)), #problem.steps
    is_emptied = false
    for x, height in ipairs(problem.heights) do
      for y = 1, height - rows_gone do
        game:set(x, y, "garbage")
      end
    end
    local queue = {}
    for i, step in ipairs(problem.steps) do
      queue[i] = step.name
    end
    game:set_queue(queue)
    game:set_hold(nil)
  end

  ---@param game luamino.Game
  local function next_problem(game)
    shapes = shapes or shapes_of(pack)
    local pieces = math.min(MIN_PIECES + solved // PROBLEMS_PER_SIZE, MAX_PIECES)
    problem, misses_before = invent(shapes, game.width, pieces), misses
    set_up(game)
  end

  ---@param game luamino.Game
  local function show(game)
    game:show("Solved", solved .. "/" .. problems)
    game:show("Misses", misses)
    game:record("solved", solved)
    game:record("misses", misses)
  end

  pack:on("start", next_problem, "allclear")
  pack:on("start", show, "allclear")
  pack:on("clear", function(_, lock) rows_gone = rows_gone + #lock.rows end, "allclear")

  pack:on("spawn", function(game)
    local cells = {}
    for _, step in ipairs(problem.steps) do
      for i, cell in ipairs(step.name == game.piece.name and step.cells or {}) do
        cells[i] = { cell[1], cell[2] - math.min(rows_gone, ROWS) }
      end
    end
    local is_shown = hints or misses - misses_before >= MISSES_BEFORE_HINT
    game:mark("allclear", is_shown and { cells = cells } or nil)
  end, "allclear")

  pack:on("settle", function(game)
    local height = stack.height(game)
    pieces_left = pieces_left - 1
    if height == 0 or is_emptied then
      solved = solved + 1
      if solved < problems then next_problem(game) end
      if solved == problems then game:finish("won", "You solved them all.") end
    elseif pieces_left == 0 or height > ROWS - rows_gone then
      misses = misses + 1
      game:say "Try again"
      game:sound "warning"
      set_up(game)
    end
    show(game)
  end, "allclear")

  -- If another mod empties the well, the piece in play is not needed.
  pack:on("tick", function(game)
    if game.piece and stack.count(game, 1) == 0 and stack.height(game) == 0 then
      is_emptied = true
      game:lock()
    end
  end, "allclear")
end

-- Everyone plays as one team, with shared lives and one goal of lines.

local figures = require "luamino.figures"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"

local goal =
  luamino.option("quota", { label = "Lines for all", default = 100, min = 1, max = 10000 })
local stock = luamino.option("lives", { label = "Lives for all", default = 3, min = 1, max = 99 })

--- The match keeps the one true count. A well reports to it, and it tells every well.
---@param rules luamino.MatchRules
local function add_match_rules(rules)
  local route, left, lives = rules.route, goal, stock
  rules.teams = { 1, 1, 1, 1, 1, 1, 1, 1 }

  function rules.route(message, match)
    if not message.cleared and not message.topped_out then
      return route and route(message, match)
    end
    if left > 0 and lives > 0 then
      left = math.max(0, left - (message.cleared or 0))
      lives = lives - (message.topped_out and 1 or 0)
      for _, well in ipairs(match.wells) do
        match:send(well.seat, { lines_left = left, lives_left = lives })
      end
    end
    return {}
  end

  function rules.judge(match)
    if left == 0 then return match:usual() end
    for _, well in ipairs(match.wells) do
      if well.outcome and well.outcome ~= "won" then return {} end
    end
    return match:usual()
  end
end

--- Removes the pieces that have been played. Germs and garbage stay, since clearing them may be the
--- game's own goal, unless the garbage leaves too little room.
---@param game luamino.Game
local function make_room(game)
  for y = 1, stack.height(game) do
    for x = 1, game.width do
      local _, _, serial = game:get(x, y)
      if serial then game:set(x, y, nil) end
    end
  end
  while stack.height(game) > game.height * 2 // 3 and stack.count(game, 1, "garbage") > 0 do
    game:remove_row(1)
  end
end

---@param pack luamino.Pack
return function(pack)
  needs.falling(pack)
  pack.revision = 1
  pack.help = pack.help
    .. " You all work towards one goal of lines. A well that fills up costs the team a life."
  figures.lead(pack, "To go", "Lives")
  local loses_above = table.concat(pack.top_out, " "):find "above"
  pack.rank, pack.top_out = "time", {}
  add_match_rules(pack.match)

  local reported, lives = 0, stock

  ---@param game luamino.Game
  local function lose_a_life(game)
    make_room(game)
    game:send { topped_out = true }
  end

  ---@param game luamino.Game
  local function report_lines(game)
    if game.lines > reported then game:send { cleared = game.lines - reported } end
    reported = math.max(reported, game.lines)
  end

  pack:on("start", function(game)
    game:show("To go", goal)
    game:show("Lives", lives)
  end, "together")

  pack:on("clear", report_lines, "together")

  pack:on("spawn", function(game)
    if game:fits {} then return end
    lose_a_life(game)
    if not game:fits {} then stack.wipe(game) end
  end, "together")

  -- A stack may climb past the piece's entry, but not as far as the ceiling.
  pack:on("settle", function(game, lock)
    report_lines(game)
    local is_above = loses_above and lock.lines == 0
    for _, cell in ipairs(lock.cells) do
      is_above = is_above and cell[2] > game.height
    end
    local is_too_high = stack.height(game) > game.height + (game.hidden + 1) // 2
    if is_above or is_too_high then lose_a_life(game) end
  end, "together")

  pack:on("receive", function(game, message)
    if not message.lines_left then return end
    if message.lives_left < lives then
      game:say "A life is lost"
      game:sound "warning"
    end
    lives = message.lives_left
    game:show("To go", message.lines_left)
    game:show("Lives", lives)
    if message.lines_left == 0 then
      game:finish("won", "Between you, you cleared all the lines.")
    end
    if lives == 0 then game:finish("lost", "Your last life is gone.") end
  end, "together")
end

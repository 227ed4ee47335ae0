-- Makes a pack of stages in chapters, each played on some other pack for one to three stars.

local MEASURES = require "luamino.core.measures"
local argument = require "luamino.core.argument"
local figures = require "luamino.figures"
local luamino = require "luamino"

local journey = {}

---@class (exact) luamino.Stage
---@field name string its stars are saved under this
---@field lesson? string what it teaches
---@field pack? string
---@field mods? string[]
---@field options? table<string, boolean|number|string>
---@field board? string a picture of the bottom of the well
---@field queue? string the names of the pieces, which come round again
---@field rules? table<string, any> fields of the pack to replace
---@field change? fun(pack: luamino.Pack) any other change, as a mod would make it
---@field opponent? { name: string, level: integer }
---@field goal? table<string, integer> one measure, and how much of it wins
---@field task? string the goal in words
---@field stars { [1]: string, [2]: integer, [3]: integer } a measure, and what two and three take

---@class (exact) luamino.Chapter
---@field name string
---@field color? luamino.Color
---@field needs? integer the stars that open it
---@field [integer] luamino.Stage

---@class (exact) luamino.Journey
---@field name string
---@field about? string
---@field revision? integer
---@field theme? luamino.Theme the map's
---@field chapters luamino.Chapter[]

--- A stage, and where it lies.
---@class (exact) luamino.Stop
---@field stage luamino.Stage
---@field chapter luamino.Chapter
---@field code string such as "2-3"
---@field needs integer

local MAX_STAGES = 64
local STARS = { [0] = "None", "★", "★★", "★★★" }
-- stylua: ignore
local STAGE_FIELDS = {
  "name", "lesson", "pack", "mods", "options", "board", "queue", "rules", "change", "opponent",
  "goal", "task", "stars",
}

---@param stage luamino.Stage
---@param code string
local function check_stage(stage, code)
  local path, goals, for_stars = "stage " .. code, {}, {}
  for name, measure in pairs(MEASURES) do
    table.insert(goals, name)
    if measure.star then table.insert(for_stars, name) end
  end
  argument.table(stage, path, "a table")
  for field in pairs(stage) do
    argument.among(field, STAGE_FIELDS, path .. ": there is no field `%s`")
  end
  if type(stage.name) ~= "string" then argument.fail(path, "a name", stage.name) end
  argument.table(stage.goal or {}, path, "a goal such as { lines = 4 }")
  for name, amount in pairs(stage.goal or {}) do
    argument.among(name, goals, path .. ": a goal cannot be of `%s`")
    argument.whole(amount, path, "its goal", 1)
    if next(stage.goal, name) then error(path .. ": a goal has only one measure", 0) end
  end
  argument.table(stage.stars, path, 'stars such as { "pieces", 20, 12 }')
  argument.among(stage.stars[1], for_stars, path .. ": stars cannot be for `%s`")
  argument.whole(stage.stars[2], path, "the figure for two stars", 0)
  argument.whole(stage.stars[3], path, "the figure for three stars", 0)
end

---@param chapters luamino.Chapter[]
---@return luamino.Stop[]
local function list_stops(chapters)
  argument.table(chapters, "journey.pack", "a list of `chapters`")
  local stops, is_taken = {}, {}
  for c, chapter in ipairs(chapters) do
    argument.table(chapter, "chapter " .. c, "a table")
    -- One star in three stages of four is enough, so that no stage has to be won.
    local needs = chapter.needs or #stops * 3 // 4
    for s, stage in ipairs(chapter) do
      local code = c .. "-" .. s
      check_stage(stage, code)
      if is_taken[stage.name] then error(("two stages are called `%s`"):format(stage.name), 0) end
      is_taken[stage.name] = true
      table.insert(stops, { stage = stage, chapter = chapter, code = code, needs = needs })
    end
  end
  if #stops == 0 or #stops > MAX_STAGES then
    error(("a journey has from 1 to %d stages, not %d"):format(MAX_STAGES, #stops), 0)
  end
  return stops
end

---@param saved table<string, any>
---@param stop luamino.Stop
---@return integer
local function stars_at(saved, stop)
  local stars = saved["stars: " .. stop.stage.name]
  return STARS[stars] and stars or 0
end

---@param saved table<string, any>
---@param stops luamino.Stop[]
---@return integer
local function all_stars(saved, stops)
  local total = 0
  for _, stop in ipairs(stops) do
    total = total + stars_at(saved, stop)
  end
  return total
end

---@param stage luamino.Stage
---@return string
local function task_of(stage)
  local name, amount = next(stage.goal or {})
  return stage.task
    or name and MEASURES[name].task:format(amount)
    or stage.opponent and "Beat " .. stage.opponent.name
    or "Win the game"
end

---@param stage luamino.Stage
---@return string
local function stars_in_words(stage)
  local words = MEASURES[stage.stars[1]].star --[[@as string]]
  return ("★ for doing it, ★★ %s, and ★★★ %s."):format(
    words:format(stage.stars[2]),
    words:format(stage.stars[3])
  )
end

---@param stops luamino.Stop[]
---@param theme? luamino.Theme
---@return luamino.Pack
local function map_pack(stops, theme)
  local pack = luamino.pack {
    name = "",
    help = "Each stage teaches one thing, and then asks for it. Do it well for up to three stars. "
      .. "Stars open the later chapters, so you can leave a hard stage and come back to it.",
    falling = false,
    well = { width = 7, height = 6 },
    theme = theme,
  }
  -- The menus show a pack that has no pieces by its blocks.
  for n, color in ipairs { "cyan", "pink", "gold", "green", "purple" } do
    pack.blocks["star " .. n] = { color = color, glyph = "★", mark = tostring(n) }
  end
  pack:on("start", function(game)
    local saved, cards = game.saved, {}
    local total, text = all_stars(saved, stops), nil
    for n, stop in ipairs(stops) do
      local stars, is_shut = stars_at(saved, stop), total < stop.needs
      cards[n] = {
        title = stop.code,
        text = ("%s: %s. %s."):format(stop.chapter.name, stop.stage.name, task_of(stop.stage)),
        note = stars > 0 and STARS[stars] or nil,
        glyph = stop.stage.opponent and "◆" or stars > 0 and "●" or "○",
        color = stop.chapter.color,
        disabled = is_shut and n > 1,
      }
      text = text or is_shut and (" The next chapter opens at %d."):format(stop.needs)
    end
    text = ("You have %d of %d stars.%s"):format(total, 3 * #stops, text or "")
    game:ask(
      { title = "Choose a stage", text = text, cards = cards },
      function(_, n) game:next { options = { stage = n, briefing = true }, now = true } end
    )
  end, "journey")
  return pack
end

---@param stage luamino.Stage
---@return luamino.Pack
local function stage_pack(stage)
  local mods = { table.unpack(stage.mods or {}) }
  if stage.opponent then table.insert(mods, "versus") end
  local pack =
    luamino.extend(stage.pack or "modern", { mods = mods, options = stage.options or {} })
  for field, value in pairs(stage.rules or {}) do
    pack[field] = value
  end
  if stage.queue then
    local names, dealt = {}, 0
    for name in stage.queue:gmatch "%S+" do
      table.insert(names, name)
    end
    function pack.next_piece()
      dealt = dealt % #names + 1
      return names[dealt]
    end
    luamino.allow "never_dealt"
  end
  pack:on("start", function(game)
    for row in (stage.board or ""):gmatch "%S+" do
      game:push_row((row .. ("."):rep(game.width)):sub(1, game.width))
    end
  end, "journey")
  if stage.change then
    stage.change(luamino.pack(pack --[[@as any]]))
  end
  local words = { stage.lesson or "", task_of(stage) .. ": " .. stars_in_words(stage), pack.help }
  pack.help = table.concat(words, "\n")
  return pack
end

--- The briefing is a game of its own, so that no opponent plays on while it is read, and so that
--- another try skips it.
---@param pack luamino.Pack
---@param stop luamino.Stop
local function brief(pack, stop)
  local stage = stop.stage
  pack:on("start", function(game)
    local card = { title = task_of(stage), text = stars_in_words(stage), note = "Start" }
    card.glyph, card.color = "▶", stop.chapter.color
    game:ask(
      { title = stop.code .. " " .. stage.name, text = stage.lesson, cards = { card } },
      function() game:next { options = { briefing = false }, now = true } end
    )
  end, "journey")
end

--- Returns a function that gives a measure's value so far.
---@param pack luamino.Pack
---@param measure luamino.Measure
---@return fun(game: luamino.Game): integer
local function follow(pack, measure)
  local value, count, most = 0, measure.count, measure.most
  if count then
    pack:on("lock", function(game, lock) value = count(value, lock, game) end, "journey")
  elseif most then
    pack:on("clear", function(_, lock) value = math.max(value, most(lock)) end, "journey")
  end
  return measure.read or function() return value end
end

--- Shows the goal and the stars, and wins at the goal. Returns a function for the stars of a win.
---@param pack luamino.Pack
---@param stage luamino.Stage
---@return fun(game: luamino.Game): integer
local function judge(pack, stage)
  local name, amount = next(stage.goal or {})
  local goal, rated = MEASURES[name], MEASURES[stage.stars[1]]
  local reached, rating = goal and follow(pack, goal), follow(pack, rated)
  figures.lead(pack, rated.label, "For ★★★", "For ★★")
  if goal and goal ~= rated then figures.lead(pack, goal.label) end
  pack.rank = { "stars", rated.rank or "score" }
  pack.record_names = { stars = STARS }
  local is_race = rated.fewer and not (goal and goal.count)
  pack.bot = pack.bot or {}
  pack.bot.goal = stage.opponent and "attack" or is_race and "win" or "score"

  ---@param game luamino.Game
  local function update(game)
    game:show(rated.label, rating(game))
    if not reached then return end
    game:show(goal.label, ("%d/%d"):format(reached(game), amount))
    if reached(game) >= amount then game:finish("won", task_of(stage) .. ": done.") end
  end
  pack:on("start", function(game)
    game:show("For ★★★", stage.stars[3])
    game:show("For ★★", stage.stars[2])
    update(game)
  end, "journey")
  pack:on("settle", update, "journey")
  pack:on("tick", function(game)
    -- A goal that a clear reaches is met only once the chain has run out.
    if game.piece or not pack.falling or name == "seconds" then update(game) end
  end, "journey")

  return function(game)
    local stars, value = 1, rating(game)
    for n = 2, 3 do
      if rated.fewer and value <= stage.stars[n] or not rated.fewer and value >= stage.stars[n] then
        stars = n
      end
    end
    return stars
  end
end

---@param pack luamino.Pack
---@param stops luamino.Stop[]
---@param number integer
local function play(pack, stops, number)
  local stop = stops[number]
  local stars_won, key = judge(pack, stop.stage), "stars: " .. stop.stage.name
  pack.match.bots = { stop.stage.opponent }

  pack:on("over", function(game)
    local saved, stars = game.saved, game.outcome == "won" and stars_won(game) or 0
    game:record("stars", stars)
    saved[key] = math.max(stars, stars_at(saved, stop))
    game:save(key, saved[key])

    local total, following, place = all_stars(saved, stops), stops[number + 1], "Map"
    if stars == 0 then
      place = "Stage " .. stop.code
      game:next { label = "Try again" }
    elseif following and total >= following.needs then
      place = "Stage " .. following.code
      game:next { label = "Next stage", options = { stage = number + 1, briefing = true } }
    else
      game:next { label = "To the map", options = { stage = 0 } }
    end
    game:save("progress", ("%s · %d ★"):format(place, total))
  end, "journey")
end

--- Returns the pack of the journey's map, or of the stage that the option `stage` names.
---@param spec luamino.Journey
---@return luamino.Pack
function journey.pack(spec)
  argument.table(spec, "journey.pack", "a table with a `name` and `chapters`")
  local stops = list_stops(spec.chapters)
  local number = luamino.option(
    "stage",
    { label = "Stage, or 0 for the map", default = 0, min = 0, max = #stops }
  )
  local is_briefing = luamino.option("briefing", { label = "Explain it first", default = false })

  local stop = stops[number]
  local pack = stop and stage_pack(stop.stage) or map_pack(stops, spec.theme)
  if stop and is_briefing then
    brief(pack, stop)
  elseif stop then
    play(pack, stops, number)
  end
  pack.name, pack.about, pack.revision, pack.demo = spec.name, spec.about, spec.revision, false
  return pack
end

return journey

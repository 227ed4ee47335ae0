-- A run of twelve rounds. Collect relics and change your deck, to reach ever higher scores.

local cards = require "cards"
local course = require "course"
local deck = require "deck"
local luamino = require "luamino"
local needs = require "luamino.needs"
local polyomino = require "luamino.polyomino"
local scoring = require "scoring"
local stack = require "luamino.stack"
local theme = require "luamino.theme"

local ROUND_GOLD, PIECES_PER_GOLD = 4, 4
local FLASH_TICKS = 60

local pack = luamino.pack {
  name = "Relics",
  about = "Twelve rounds, each with a score to reach. Between them, choose relics and change the "
    .. "deck that you are dealt from.",
  help = "Reach each round's score before your pieces run out. A clear scores its points times its "
    .. "mult: 20 points a row, times one more than the rows. Relics add to both. Spare pieces pay "
    .. "gold, which changes your deck. Every third round has a boss rule.",
  figures = { "To go", "Pieces left", "Round", "Gold", "Boss", "score" },
  revision = 1,

  well = { width = 10, height = 20, hidden = 20 },
  areas = { relics = { width = course.ROUNDS, height = 1 } },
  pieces = deck.pieces(),
  kicks = polyomino.kicks(),
  keys = { { name = "relics", label = "Relics" } },
  previews = 3,
  hold = true,

  spawn_drop = 1,
  lock_ticks = 30,
  lock_reset = 15,
  clear_ticks = 20,
  top_out = { "spawn", "above" },
  rank = { "rounds", "stake", "score" },
  record_names = { stake = {} },

  theme = {
    background = "#1d1410",
    light = "#b8742c",
    edge = "#c9a15a",
    accent = "#ffd27a",
    blocks = "joined",
    backdrop = "bricks",
  },
  music = {
    tempo = 92,
    "@5 v8 o5 l8 d4 f a g4 f e | d4 <a >d e2 | f4 a >c< b-4 a g | a2 r2"
      .. "| b-4 a g f4 e d | g4 f e d2 | e4 g f e4 c+ <a> | d2 r2",
    "@2 v9 o3 l2 d a | d a | f >c< | <a> e | g <b-> | <b-> f | <a> e | d <a>",
  },
}
---@class relics.Pack: luamino.Pack
---@field _relics relics.Relic[] a mod may add to these
---@field _bosses relics.Relic[]
---@cast pack relics.Pack
pack._relics, pack._bosses = require "relics", require "bosses"
pack.bot = require("luamino.core.trained").modern
for i, stake in ipairs(course.STAKES) do
  pack.record_names.stake[i] = stake.name
end
luamino.allow "never_dealt"

local run = course.new(pack._bosses[1])
--- The relics that act in this round, and then any boss rule.
---@type relics.Held[]
local active = {}
--- What is left of the deck, and of the boss rules, to be drawn.
---@type string[], relics.Relic[]
local pile, bosses = {}, {}
local last_lines, streak, from_hold, flash_ends = 0, 0, false, 0

---@param game luamino.Game
local function show(game)
  game:gauge("To go", math.max(0, run.target - run.scored), run.target)
  game:show("Pieces left", run.pieces)
  game:show("Round", run.round .. "/" .. course.ROUNDS)
  game:show("Gold", run.gold)
  game:show("Boss", course.has_boss(run.round) and run.boss.name or nil)
  game:record("stake", run.stake)
  for x, held in ipairs(run.held) do
    local mark = { area = "relics", cells = { { x, 1 } }, color = held.relic.color }
    mark.glyph = cards.glyph(held.relic)
    game:mark("relic " .. x, mark)
  end
end

--- Calls one function of each relic that has it.
---@param event "round"|"clear"|"settle"
---@param game luamino.Game
local function tell(event, game)
  for _, held in ipairs(active) do
    if held.relic[event] then held.relic[event](run, game, held) end
  end
end

local function draw_boss()
  if not bosses[1] then bosses = { table.unpack(pack._bosses) } end
  run.boss = cards.draw(bosses)
end

---@param look luamino.Theme
local function redden(look)
  look.light, look.edge, look.background = "#e03030", "#e0685a", "#200c10"
end

---@param game luamino.Game
local function begin_round(game)
  run.step = "play"
  course.save(game, run)
  active = { table.unpack(run.held) }
  local has_boss = course.has_boss(run.round)
  if has_boss then table.insert(active, { relic = run.boss, tally = 0 }) end
  theme.restyle(pack, game, "boss", has_boss and redden or nil)
  tell("round", game)
  game:change(run.rules)
  game:say(has_boss and run.boss.text or ("Score %d in %d pieces"):format(run.target, run.pieces))
  show(game)
end

--- Does whatever the run's `step` says comes next.
---@param game luamino.Game
local function go_on(game)
  local function save()
    course.save(game, run)
    show(game)
  end
  game:record("rounds", run.round - 1)
  if run.step == "play" then return begin_round(game) end
  show(game)
  if run.step == "shop" then
    return cards.ask_shop(game, pack, run, save, function() begin_round(game) end)
  end
  cards.ask_relic(game, pack, run, function(relic)
    if relic then table.insert(run.held, { relic = relic, tally = 0 }) end
    if relic and relic.take then relic.take(run) end
    run.step = "shop"
    save()
    go_on(game)
  end)
end

---@param game luamino.Game
local function begin_run(game)
  local function at_stake(stake)
    run.stake = stake
    course.reset_round(run)
    draw_boss()
    go_on(game)
  end
  local open = (tonumber(game.saved.won) or 0) + 1
  if open > 1 then return cards.ask_stake(game, open, at_stake) end
  at_stake(1)
end

pack:on("start", function(game)
  local saved = course.restore(game, pack)
  if not saved then return begin_run(game) end
  cards.ask_to_continue(game, saved, function(goes_on)
    if not goes_on then return begin_run(game) end
    run = saved
    game:add_score(run.total)
    go_on(game)
  end)
end, "run")

function pack.speed() return run.speed end

function pack.next_piece()
  if not pile[1] then pile = { table.unpack(run.deck) } end
  local name = cards.draw(pile) --[[@as string]]
  run.dealt = run.dealt + 1
  for _, held in ipairs(active) do
    name = held.relic.deal and held.relic.deal(name, run) or name
  end
  return name
end
needs.declare_set_pieces(pack)

pack:on("spawn", function(_, spawn) from_hold = spawn.from_hold end, "run")

function pack.score(lock, game)
  if lock.piece and lock.chain == 1 then streak = lock.lines > 0 and streak + 1 or 0 end
  if lock.lines == 0 then return 0 end
  local clear = { last_lines = last_lines, streak = math.max(1, streak), from_hold = from_hold }
  scoring.describe(clear, lock, game)
  local score, fired = scoring.score(clear, run, active, game)
  last_lines, run.scored = lock.lines, run.scored + score

  local cells = {}
  for _, x in ipairs(fired) do
    if run.held[x] then table.insert(cells, { x, 1 }) end
  end
  game:mark("fired", { area = "relics", cells = cells, style = "fill", color = "white" })
  flash_ends = game.ticks + FLASH_TICKS
  show(game)
  return score
end

pack:on("tick", function(game)
  if game.ticks == flash_ends then game:mark("fired", nil) end
end, "run")

---@param game luamino.Game
local function win_round(game)
  game:record("rounds", run.round)
  if run.round == course.ROUNDS then
    return game:finish("won", ("You won at the %s stake."):format(course.STAKES[run.stake].name))
  end
  local pay = ROUND_GOLD + run.pieces // PIECES_PER_GOLD
  for _, held in ipairs(run.held) do
    pay = pay + (held.relic.pay and held.relic.pay(run) or 0)
  end
  if course.has_boss(run.round) then draw_boss() end
  run.gold, run.total, run.round, run.step = run.gold + pay, game.score, run.round + 1, "relic"
  course.reset_round(run)
  course.save(game, run)
  pile, last_lines, streak = {}, 0, 0
  stack.wipe(game)
  game:set_hold(nil)
  game:set_queue {}
  game:sound "level"
  go_on(game)
end

pack:on("clear", function(game) tell("clear", game) end, "run")

pack:on("settle", function(game)
  run.pieces, run.placed = run.pieces - 1, run.placed + 1
  show(game)
  if run.scored >= run.target then return win_round(game) end
  if run.pieces <= 0 then
    local reason = ("Round %d took %d, and you scored %d."):format(
      run.round,
      run.target,
      run.scored
    )
    return game:finish("out of pieces", reason)
  end
  tell("settle", game)
end, "run")

pack:on("key", function(game, key)
  if key.name == "relics" and key.down and run.step == "play" then
    cards.show_held(game, pack, run)
  end
end, "run")

pack:on("over", function(game)
  local saved, stake_won = game.saved, game.outcome == "won" and run.stake or 0
  local won = math.max(tonumber(saved.won) or 0, stake_won)
  local furthest = math.max(tonumber(saved.furthest) or 1, run.round)
  local stake = course.STAKES[won]
  course.save(game, nil)
  game:save("won", won)
  game:save("furthest", furthest)
  game:save("progress", stake and "Won at " .. stake.name or "Reached round " .. furthest)
end, "run")

return pack

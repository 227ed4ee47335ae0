-- The course of a run: its rounds, its stakes, and saving it between games.

local deck = require "deck"

local course = {}

local SAVED_VERSION = 1
local PIECES = 30
local TARGETS = { 200, 320, 520, 850, 1300, 1900, 2800, 3900, 5400, 7500, 10500, 14500 }

course.ROUNDS = #TARGETS

--- Each stake has the hardships of those before it too.
-- stylua: ignore
course.STAKES = {
  { name = "Tin",    color = "gray",   text = "The run as it comes." },
  { name = "Copper", color = "orange", text = "Every score to reach is a fifth higher." },
  { name = "Silver", color = "white",  text = "And the shop charges 1 more." },
  { name = "Gold",   color = "gold",   text = "And each round has 3 pieces fewer." },
  { name = "Jet",    color = "purple", text = "And pieces fall three times as fast." },
}

---@param round integer
---@return boolean
function course.has_boss(round) return round % 3 == 0 end

--- Sets a run's figures for its present round, as they are before any relic acts.
---@param run relics.Run
function course.reset_round(run)
  run.target = TARGETS[run.round] * (run.stake >= 2 and 6 or 5) // 5
  run.pieces = PIECES - (run.stake >= 4 and 3 or 0)
  run.speed = (0.9 + run.round / 10) * (run.stake >= 5 and 3 or 1)
  run.scored, run.placed, run.dealt = 0, 0, 0
  run.rules = { previews = 3, hold = true, fade_ticks = false }
end

---@param run relics.Run
---@param price integer
---@return integer
function course.price(run, price)
  for _, held in ipairs(run.held) do
    price = price - (held.relic.discount or 0)
  end
  return math.max(1, price + (run.stake >= 3 and 1 or 0))
end

---@param boss relics.Relic
---@return relics.Run
function course.new(boss)
  local run = { stake = 1, round = 1, step = "relic", gold = 4, total = 0, held = {}, boss = boss }
  run.deck = deck.new()
  course.reset_round(run)
  return run
end

---@param list relics.Relic[]
---@param name any
---@return relics.Relic?
function course.named(list, name)
  for _, relic in ipairs(list) do
    if relic.name == name then return relic end
  end
end

--- Saves the run as it stands between rounds. With no run, it forgets the one that is saved.
---@param game luamino.Game
---@param run? relics.Run
function course.save(game, run)
  game:save("run", run and SAVED_VERSION)
  if not run then return end
  local held = {}
  for i, it in ipairs(run.held) do
    held[i] = ("%d %s"):format(it.tally, it.relic.name)
  end
  for _, field in ipairs { "stake", "round", "step", "gold", "total" } do
    game:save(field, run[field])
  end
  game:save("boss", run.boss.name)
  game:save("deck", table.concat(run.deck, "\n"))
  game:save("held", table.concat(held, "\n"))
  game:save("progress", ("Round %d of %d"):format(run.round, course.ROUNDS))
end

--- Returns the saved run, less any relics and pieces that the scripts no longer have.
---@param game luamino.Game
---@param pack relics.Pack
---@return relics.Run?
function course.restore(game, pack)
  local saved = game.saved
  if saved.run ~= SAVED_VERSION or not TARGETS[saved.round] or not course.STAKES[saved.stake] then
    return nil
  end
  local run = course.new(course.named(pack._bosses, saved.boss) or pack._bosses[1])
  for _, field in ipairs { "stake", "round", "step", "gold", "total" } do
    run[field] = saved[field] or run[field]
  end
  local names = {}
  for name in tostring(saved.deck):gmatch "[^\n]+" do
    if pack.pieces[name] then table.insert(names, name) end
  end
  run.deck = names[1] and names or run.deck
  for tally, name in tostring(saved.held):gmatch "(%-?%d+) ([^\n]+)" do
    local relic = course.named(pack._relics, name)
    if relic then table.insert(run.held, { relic = relic, tally = tonumber(tally) }) end
  end
  course.reset_round(run)
  return run
end

return course

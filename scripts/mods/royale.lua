-- Choose whom you attack. Each opponent that you knock out makes your attacks stronger.

local figures = require "luamino.figures"
local garbage = require "luamino.garbage"
local luamino = require "luamino"
local needs = require "luamino.needs"

local TARGETS = { "anyone", "highest", "attackers" }
local LABELS = { anyone = "Anyone", highest = "Highest", attackers = "Attackers" }
local NEXT_TARGET = { anyone = "highest", highest = "attackers", attackers = "anyone" }
local PERCENT_PER_KNOCK_OUT = 25

local target = luamino.option("target", {
  label = "First target",
  default = "anyone",
  choices = TARGETS,
  each_seat = true,
})

--- Returns the seats that an attack goes to: all who have last attacked its sender, or else one.
---@param message luamino.Message
---@param wells luamino.MatchWell[]
---@param attacked table<integer, table<integer, boolean>> by seat, whom it has last attacked
---@return integer[]
local function victims_of(message, wells, attacked)
  local from = message.from --[[@as integer]]
  local opponents, highest, attackers = {}, {}, {}
  for _, well in ipairs(wells) do
    if not well.outcome and well.team ~= wells[from].team then
      table.insert(opponents, well.seat)
      if (attacked[well.seat] or {})[from] then table.insert(attackers, well.seat) end
      local height = highest[1] and wells[highest[1]].height or 0
      if well.height > height then highest = {} end
      if well.height >= height then table.insert(highest, well.seat) end
    end
  end
  if message.target == "attackers" and #attackers > 0 then return attackers end
  local choices = message.target == "highest" and highest or opponents
  return #choices > 0 and { choices[math.random(#choices)] } or {}
end

---@param rules luamino.MatchRules
local function add_match_rules(rules)
  local route, out, attacked = rules.route, rules.out, {}

  function rules.route(message, match)
    local routed = route and route(message, match)
    if routed or not message.target then return routed end
    local victims = victims_of(message, match.wells, attacked)
    attacked[message.from] = {}
    for _, seat in ipairs(victims) do
      attacked[message.from][seat] = true
    end
    if victims[1] then match:send(message.from, { victim = victims[1] }) end
    return victims
  end

  function rules.out(well, match)
    if out then out(well, match) end
    local attacker = well.outcome ~= "won" and match.wells[well.hit_by]
    if attacker and attacker.team ~= well.team then
      match:send(attacker.seat, { knocked_out = well.seat })
    end
  end
end

---@param pack luamino.Pack
return function(pack)
  needs.garbage(pack)
  pack.revision = 1
  pack.help = pack.help
    .. " The Target key chooses whom you attack. Each player that you knock out makes your "
    .. "attacks stronger."
  table.insert(pack.keys, { name = "target", label = "Target" })
  figures.lead(pack, "Target", "Power")
  add_match_rules(pack.match)

  local knock_outs, scale = 0, garbage.scaler()

  ---@param game luamino.Game
  local function show(game)
    game:show("Target", LABELS[target])
    game:record("knock-outs", knock_outs)
    game:show(
      "Power",
      knock_outs > 0 and ("+%d%%"):format(PERCENT_PER_KNOCK_OUT * knock_outs) or nil
    )
  end

  pack:on("start", show, "royale")

  pack:on("key", function(game, key)
    if key.name ~= "target" or not key.down then return end
    target = NEXT_TARGET[target]
    game:aim(nil)
    game:sound "turn"
    show(game)
  end, "royale")

  pack:on("receive", function(game, message)
    if message.victim then game:aim(message.victim) end
    if not message.knocked_out then return end
    knock_outs = knock_outs + 1
    game:cheer { text = "Knock-out", tier = "great", streak = knock_outs }
    show(game)
  end, "royale")

  garbage.before_sending(pack, function(message)
    message.target = target
    message.amount = scale(message.amount, 100 + PERCENT_PER_KNOCK_OUT * knock_outs)
  end)
end

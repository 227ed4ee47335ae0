-- The guideline that most games of this kind have followed since 2001.

local cheer = require "luamino.cheer"
local luamino = require "luamino"
local random = require "luamino.random"
local spin = require "luamino.spin"
local srs = require "luamino.srs"

local flips = luamino.option("flips", { label = "Half turns", default = false })

local pack = luamino.pack {
  name = "Modern",
  about = "The rules of most games today. See five pieces ahead, keep one for later, and twist "
    .. "pieces into gaps for more points.",
  help = "Move and turn the falling pieces to fill whole rows, which clear. Four rows at once "
    .. "score the most, and so does turning a T into a tight gap. Hold keeps a piece for "
    .. "later. You lose when a new piece has no room.",
  figures = { "score", "lines", "level", "time" },
  revision = 2,

  well = { width = 10, height = 20, hidden = 20 },
  pieces = srs.pieces { flips = flips },
  kicks = srs.kicks { flips = flips }, -- for any piece that a mod adds
  next_piece = random.bag(),
  previews = 5,
  hold = true,

  spawn_drop = 1,
  lock_ticks = 30,
  lock_reset = 15,
  top_out = { "spawn", "above" },

  theme = {
    background = "#110f30",
    light = "#6a4dff",
    edge = "#9d9bff",
    blocks = "joined",
    backdrop = "panes",
  },
  music = {
    tempo = 112,
    "@5 v8 o5 l8 r e g b a4 g e | d4. e2 r | r c e g b4 a g | a2. r4"
      .. "| r e g b >d4< b a | g4. e2 r | r c e a g4 e c | d2. r4",
    "@2 o3 l4 [c. g. c <a.> e. <a> <f.> c. <f> <g.> d. <g>]2",
  },
}

-- A piece that locks above the rim is spared if it clears a row there.
local is_spared = false

pack:on("lock", function(game, lock)
  local spares = lock.lines > 0 and (lock.rows[#lock.rows] or 0) > game.height
  if spares == is_spared then return end
  is_spared = spares
  local top_out = {}
  for _, cause in ipairs(pack.top_out) do
    if not (spares and cause == "above") then table.insert(top_out, cause) end
  end
  game:change { top_out = top_out }
end, "top_out")

function pack.level(game) return game.start_level + game.lines // 10 end

function pack.speed(level)
  if level >= 20 then return math.huge end
  local seconds_per_row = (0.8 - (level - 1) * 0.007) ^ (level - 1)
  return 1 / seconds_per_row
end

-- Points by the number of lines, from none up. A mod's bigger pieces get the last of each row.
-- stylua: ignore
local POINTS = {
  plain     = { [0] = 0,   100, 300,  500,  800 },
  mini      = { [0] = 100, 200, 400 },
  full      = { [0] = 400, 800, 1200, 1600 },
  all_clear = { [0] = 0,   800, 1200, 1800, 2000 },
}
local BACK_TO_BACK_ALL_CLEAR = 3200
local SPIN_NAMES = { mini = "Mini T-spin", full = "T-spin" }

---@param kind string
---@param lines integer
---@return integer
local function points_for(kind, lines)
  local row = POINTS[kind]
  return row[lines] or row[#row]
end

local clears_in_a_row = 0
local last_was_difficult = false

function pack.score(lock, game)
  local lines, spun = lock.lines, spin.judge(lock, game)
  local drop_points = lock.chain == 1 and lock.soft_rows + 2 * lock.hard_rows or 0
  if lines == 0 and not spun then
    clears_in_a_row = 0
    return drop_points
  end

  local points = points_for(spun or "plain", lines)
  if spun then game:say(SPIN_NAMES[spun]) end

  if lines > 0 then
    local difficult = lines >= 4 or spun ~= nil
    local back_to_back = difficult and last_was_difficult
    if back_to_back then
      points = points * 1.5
      game:say "Back-to-back"
    end
    if clears_in_a_row > 0 then
      points = points + 50 * clears_in_a_row
      game:say("Combo " .. clears_in_a_row)
    end
    if lock.all_clear then
      points = points
        + (back_to_back and lines >= 4 and BACK_TO_BACK_ALL_CLEAR or points_for("all_clear", lines))
      game:say "All clear"
    end
    last_was_difficult = difficult
  end
  clears_in_a_row = lines > 0 and clears_in_a_row + 1 or 0
  cheer.rows(game, lock, { spin = SPIN_NAMES[spun], streak = clears_in_a_row })
  return points * math.max(game.level, 1) + drop_points
end

pack.bot = require("luamino.core.trained").modern

return pack

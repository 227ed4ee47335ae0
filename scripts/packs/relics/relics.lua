-- The relics. `types.lua` says what each of their functions is given.

local deck = require "deck"
local gravity = require "luamino.gravity"
local stack = require "luamino.stack"

local CLEARS, SHAPES, WELL, GOLD, GROWTH = "red", "purple", "teal", "gold", "green"

---@param every integer
---@param name string
---@return fun(name: string, run: relics.Run): string|false
local function deals(every, name)
  return function(_, run) return run.dealt % every == 0 and name end
end

--- Fills the highest empty cell that has a block over it.
---@param game luamino.Game
local function fill_a_hole(game)
  for y = stack.height(game) - 1, 1, -1 do
    for x = 1, game.width do
      if not game:get(x, y) and game:get(x, y + 1) then return game:set(x, y, "garbage") end
    end
  end
end

-- stylua: ignore
---@type relics.Relic[]
return {
  -- Kinds of clear.
  { name = "Pebble", color = CLEARS, text = "A single has +40 points.",
    score = function(clear) return clear.lines == 1 and { points = 40 } end },
  { name = "Tongs", color = CLEARS, text = "A double has +5 mult.",
    score = function(clear) return clear.lines == 2 and { mult = 5 } end },
  { name = "Trident", color = CLEARS, text = "A triple has +60 points and +3 mult.",
    score = function(clear) return clear.lines == 3 and { points = 60, mult = 3 } end },
  { name = "Anvil", color = CLEARS, text = "Four rows at once score ×1.5.",
    score = function(clear) return clear.lines >= 4 and { times = 1.5 } end },
  { name = "Whetstone", color = CLEARS, text = "Every row has +10 points.",
    score = function(clear) return { points = 10 * clear.lines } end },
  { name = "Ember", color = CLEARS, text = "Every clear has +2 mult.",
    score = function() return { mult = 2 } end },
  { name = "Corkscrew", color = CLEARS, text = "A T-spin scores ×3.",
    score = function(clear) return clear.spin and { times = 3 } end },
  { name = "Drum", color = CLEARS, text = "+4 mult for each piece just before this one that cleared too.",
    score = function(clear) return { mult = 4 * (clear.streak - 1) } end },
  { name = "Echo", color = CLEARS, text = "A clear of the same size as the last scores ×1.5.",
    score = function(clear) return clear.lines == clear.last_lines and { times = 1.5 } end },
  { name = "Ladder", color = CLEARS, text = "A clear that is bigger than the last has +4 mult.",
    score = function(clear) return clear.last_lines > 0 and clear.lines > clear.last_lines and { mult = 4 } end },
  { name = "Rooster", color = CLEARS, text = "The first clear of a round scores ×2.",
    score = function(clear) return clear.last_lines == 0 and { times = 2 } end },
  { name = "Candle", color = CLEARS, text = "In a round's last ten pieces, clears score ×1.75.",
    score = function(_, run) return run.pieces <= 10 and { times = 1.75 } end },
  { name = "Knucklebone", color = CLEARS, text = "One clear in four scores ×3, by luck.",
    score = function() return math.random(4) == 1 and { times = 3 } end },
  { name = "Glass", color = CLEARS, text = "Clears score ×1.6, but each round has 4 pieces fewer.",
    round = function(run) run.pieces = run.pieces - 4 end,
    score = function() return { times = 1.6 } end },

  -- Shapes, and the dealing.
  { name = "Needle", color = SHAPES, text = "A clear by an I has +40 points.",
    score = function(clear) return clear.shape == "I" and { points = 40 } end },
  { name = "Serpent", color = SHAPES, text = "A clear by an S or a Z scores ×3.",
    score = function(clear) return (clear.shape == "S" or clear.shape == "Z") and { times = 3 } end },
  { name = "Horseshoe", color = SHAPES, text = "A clear by a J or an L has +6 mult.",
    score = function(clear) return (clear.shape == "J" or clear.shape == "L") and { mult = 6 } end },
  { name = "Brick", color = SHAPES, text = "A clear by an O has +120 points.",
    score = function(clear) return clear.shape == "O" and { points = 120 } end },
  { name = "Prism", color = SHAPES, text = "+5 points for each different shape in the rows.",
    score = function(clear) return { points = 5 * clear.shapes } end },
  { name = "Oddity", color = SHAPES, text = "Gain a Corner. A clear by an odd shape scores ×2.",
    take = function(run) table.insert(run.deck, "Corner") end,
    score = function(clear) return deck.is_odd(clear.shape) and { times = 2 } end },
  { name = "Museum", color = SHAPES, text = "+1 mult for each odd shape in your deck.",
    score = function(_, run) return { mult = #deck.find(run.deck, deck.is_odd) } end },
  { name = "Razor", color = SHAPES, text = "+1 mult for each piece that your deck has under 16.",
    score = function(_, run) return { mult = math.max(0, 16 - #run.deck) } end },
  { name = "Mirror", color = SHAPES, text = "Each S is dealt as a J, and each Z as an L. +1 mult.",
    deal = function(name) return (name:gsub("^[SZ]%f[%A]", { S = "J", Z = "L" })) end,
    score = function() return { mult = 1 } end },
  { name = "Seed", color = SHAPES, text = "Every eighth piece is a gilded Dot.",
    deal = deals(8, "Dot*") },
  { name = "Flagpole", color = SHAPES, text = "Every ninth piece is a Pole, five blocks long.",
    deal = deals(9, "Pole") },
  { name = "Pocket", color = SHAPES, text = "Hold as often as you like. A held piece's clear has +3 mult.",
    round = function(run) run.rules.hold = "unlimited" end,
    score = function(clear) return clear.from_hold and { mult = 3 } end },
  { name = "Spyglass", color = SHAPES, text = "See two more pieces ahead. +15 points.",
    round = function(run) run.rules.previews = run.rules.previews + 2 end,
    score = function() return { points = 15 } end },
  { name = "Hourglass", color = SHAPES, text = "Each round has 8 more pieces.",
    round = function(run) run.pieces = run.pieces + 8 end },

  -- The well.
  { name = "Cellar", color = WELL, text = "A clear that takes the bottom row has +3 mult.",
    score = function(clear) return clear.lowest == 1 and { mult = 3 } end },
  { name = "Kite", color = WELL, text = "+1 mult for every three rows of your stack.",
    score = function(clear) return { mult = clear.height // 3 } end },
  { name = "Broom", color = WELL, text = "A clear that leaves two rows or fewer scores ×1.5.",
    score = function(clear) return clear.height - clear.lines <= 2 and { times = 1.5 } end },
  { name = "Quarry", color = WELL, text = "Each round starts on three rows that lack only their right end.",
    round = function(_, game)
      for _ = 1, 3 do game:push_row(("#"):rep(game.width - 1) .. ".") end
    end },
  { name = "Mortar", color = WELL, text = "Each clear fills the highest covered gap. +1 mult.",
    clear = function(_, game) fill_a_hole(game) end,
    score = function() return { mult = 1 } end },
  { name = "Landslide", color = WELL, text = "After a clear, every block falls as far as it can.",
    clear = function(_, game) gravity.cells(game) end },

  -- Gold, and gilding.
  { name = "Purse", color = GOLD, text = "Each round pays 4 more gold.",
    pay = function() return 4 end },
  { name = "Ledger", color = GOLD, text = "Each round pays 1 gold for every 2 that you have, up to 8.",
    pay = function(run) return math.min(8, run.gold // 2) end },
  { name = "Crown", color = GOLD, text = "+1 mult for every 4 gold that you have, up to 10.",
    score = function(_, run) return { mult = math.min(10, run.gold // 4) } end },
  { name = "Tollgate", color = GOLD, text = "A clear of two rows or more pays 1 gold.",
    score = function(clear) return clear.lines >= 2 and { gold = 1 } end },
  { name = "Token", color = GOLD, text = "Everything in the shop costs 2 less.", discount = 2 },
  { name = "Crucible", color = GOLD, text = "Each gilded block that clears has +4 more points.",
    score = function(clear) return { points = 4 * clear.gilded } end },
  { name = "Halo", color = GOLD, text = "+1 mult for every three gilded blocks that clear.",
    score = function(clear) return { mult = clear.gilded // 3 } end },
  { name = "Leaf", color = GOLD, text = "As each round begins, a piece of your deck is gilded.",
    round = function(run)
      local plain = deck.find(run.deck, deck.is_plain)
      local place = plain[1] and plain[math.random(#plain)]
      if place then run.deck[place] = deck.gilded(run.deck[place]) end
    end },
  { name = "Dawn", color = GOLD, text = "The first six pieces of each round are gilded.",
    deal = function(name, run) return run.dealt <= 6 and deck.gilded(name) end },

  -- These grow for as long as they are held.
  { name = "Acorn", color = GROWTH, text = "+1 mult, and 1 more after every second round.",
    round = function(_, _, held) held.tally = held.tally + 1 end,
    score = function(_, _, held) return { mult = (held.tally + 1) // 2 } end },
  { name = "Abacus", color = GROWTH, text = "+1 point for each clear since you took it.",
    score = function(_, _, held)
      held.tally = held.tally + 1
      return { points = held.tally }
    end },
  { name = "Snowball", color = GROWTH, text = "+1 mult for every third clear of four rows since you took it.",
    score = function(clear, _, held)
      held.tally = held.tally + (clear.lines >= 4 and 1 or 0)
      return { mult = (held.tally + 2) // 3 }
    end },
}

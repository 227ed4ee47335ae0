local test = require "luamino.test"

local QUAD = ("#####.####\n"):rep(4)

local function at(round, step, more)
  local saved = {
    run = 1,
    stake = 1,
    round = round,
    step = step,
    gold = 9,
    deck = ("I\n"):rep(7),
    boss = "Toll",
  }
  for key, value in pairs(more or {}) do
    saved[key] = value
  end
  return saved
end

test.case("a run opens on a relic and the shop, and then deals", function()
  local game = test.start {}
  game:expect { asking = { title = "Choose your first relic" } }
  game:play("choose:1"):expect { asking = { title = "The shop: you have 4 gold" } }
  game:play("choose:1"):expect { shown = { Round = "1/12" }, gauges = { ["To go"] = 200 } }
  assert(game.piece)
end)

test.case("reaching the score ends the round, empties the well and saves the run", function()
  local game = test.start { saved = at(1, "play"), board = "#.........\n" .. QUAD }
  game:play "choose:1 cw drop"
  game:expect { board = "", asking = { title = "Round 1 is won. Choose a relic" } }
  game:expect { saved = { round = 2, step = "relic", total = 400, progress = "Round 2 of 12" } }
end)

test.case("a saved run goes on with its score, or is given up", function()
  local saved = at(5, "shop", { total = 3000, held = "7 Abacus\n0 Gone" })
  local game = test.start({ saved = saved }):play "choose:1 choose:1"
  game:expect { score = 3000, shown = { Round = "5/12" }, saved = { held = "7 Abacus" } }
  test.start({ saved = saved }):play("choose:2"):expect { score = 0, shown = { Round = "1/12" } }
end)

test.case("the shop adds, removes and gilds, and sells each thing once", function()
  local game = test.start({ saved = at(2, "shop") }):play "choose:1 choose:4 choose:5"
  game:expect { saved = { gold = 2, deck = ("I\n"):rep(5) .. "I*" } }
  game:play("choose:2"):expect { saved = { gold = 0 } }
  assert(select(2, game.saved.deck:gsub("\n", "")) == 6)
end)

test.case("running out of pieces ends the run, and forgets it", function()
  local game = test.start({ saved = at(11, "play"), size = { 4, 20 } }):play "choose:1 drop*30"
  game:expect { outcome = "out of pieces", reason = "Round 11 took 10500, and you scored 1200." }
  game:expect { saved = { run = false, progress = "Reached round 11" }, records = { rounds = 10 } }
end)

test.case("a win opens the next stake, whose scores are higher", function()
  local saved = at(12, "play", { held = "1999 Abacus\n0 Anvil" })
  local game = test.start({ saved = saved, board = QUAD }):play "choose:1 cw drop"
  game:expect { outcome = "won", saved = { won = 1, run = false, progress = "Won at Tin" } }
  local next_run = test.start { saved = game.saved }
  next_run:expect { asking = { title = "Choose a stake" } }
  next_run:play("choose:2 choose:1 choose:1"):expect { gauges = { ["To go"] = 240 } }
end)

test.case("the key lists the relics and the deck", function()
  local game = test.start({ saved = at(2, "play", { held = "0 Ember" }) }):play "choose:1 +relics"
  game:expect { asking = { title = "What you hold", cards = { "Ember", "×7" } } }
end)

local test = require "luamino.test"

local function rows(row, count) return (row .. "\n"):rep(count) end

-- Each is a board, a queue and the moves that clear it. Alone they score 40, 120, 240 and 400.
local SINGLE = { "###....###", "I", "drop" }
local DOUBLE = { rows("####..####", 2), "O", "drop" }
local TRIPLE = { rows("#####.####", 3), "I", "cw drop" }
local QUAD = { rows("#####.####", 4), "I", "cw drop" }
local TWO_SINGLES = { rows("###....###", 2), "I I", "drop drop" }
local GILDED = { "###....###", deck = "I*", [3] = "drop" }

--- Starts a late round with a relic, or with a boss rule.
local function start(name, play, is_boss)
  local saved = { run = 1, stake = 1, step = "play", gold = 12, deck = play.deck or "T" }
  saved.round, saved[is_boss and "boss" or "held"] =
    is_boss and 12 or 11, (is_boss and "" or "0 ") .. name
  local game = test.start { saved = saved, board = play[1], queue = play[2] }
  return game:play("choose:1 " .. (play[3] or ""))
end

--- Wins the first round with a relic.
local function win(name)
  local saved =
    { run = 1, stake = 1, round = 1, step = "play", gold = 12, deck = "T", held = "0 " .. name }
  return test.start({ saved = saved, board = QUAD[1], queue = "I" }):play "choose:1 cw drop"
end

local function drops(count) return ("left*4 drop drop right*4 drop "):rep(count // 3) end

-- stylua: ignore
local RELICS = {
  { "Nothing",     QUAD,        { score = 400 } },
  { "Pebble",      SINGLE,      { score = 60 * 2 } },
  { "Pebble",      DOUBLE,      { score = 120 } },
  { "Tongs",       DOUBLE,      { score = 40 * 8 } },
  { "Trident",     TRIPLE,      { score = 120 * 7 } },
  { "Anvil",       QUAD,        { score = 600 } },
  { "Whetstone",   DOUBLE,      { score = 60 * 3 } },
  { "Ember",       SINGLE,      { score = 20 * 4 } },
  { "Corkscrew",   { "###.......\n##...#####\n###.######", "T", "cw left down*25 cw drop" }, { score = 40 * 5 * 3 } },
  { "Drum",        TWO_SINGLES, { score = 40 + 20 * 6 } },
  { "Echo",        TWO_SINGLES, { score = 40 + 60 } },
  { "Ladder",      { "###....###\n" .. DOUBLE[1], "I O", "drop drop" }, { score = 40 + 40 * 7 } },
  { "Rooster",     TWO_SINGLES, { score = 80 + 40 } },
  { "Candle",      SINGLE,      { score = 40 } },
  { "Glass",       SINGLE,      { score = 64, shown = { ["Pieces left"] = 25 } } },
  { "Needle",      SINGLE,      { score = 60 * 2 } },
  { "Serpent",     { "###..#####", "S", "drop" }, { score = 120 } },
  { "Horseshoe",   { "###...####", "L", "drop" }, { score = 20 * 8 } },
  { "Brick",       DOUBLE,      { score = 160 * 3 } },
  { "Prism",       { "JJL....SSZ", "I", "drop" }, { score = 45 * 2 } },
  { "Oddity",      { "####.#####", "Dot", "drop" }, { score = 20 * 4 * 2 } },
  { "Museum",      { SINGLE[1], "I", "drop", deck = "Dot\nCup\nT" }, { score = 20 * 4 } },
  { "Razor",       { SINGLE[1], "I", "drop", deck = rows("T", 13) }, { score = 20 * 5 } },
  { "Mirror",      { deck = "S*" }, { piece = "J*" } },
  { "Seed",        { [3] = drops(6) }, { queue = "Dot* T T" } },
  { "Flagpole",    { [3] = drops(6) }, { queue = "T Pole T" } },
  { "Pocket",      { SINGLE[1], "I T", "hold hold drop" }, { score = 20 * 5 } },
  { "Spyglass",    SINGLE,      { score = 35 * 2, queue = "T T T T T" } },
  { "Hourglass",   {},          { shown = { ["Pieces left"] = 38 } } },
  { "Cellar",      SINGLE,      { score = 20 * 5 } },
  { "Kite",        QUAD,        { score = 80 * 6 } },
  { "Broom",       SINGLE,      { score = 60 } },
  { "Quarry",      {},          { board = rows("#########.", 3) } },
  { "Mortar",      { "###....###\n##.####.##\n#.########", "I", "drop" }, { lines = 2 } },
  { "Landslide",   { "#.........\n###....###\n.#######..", "I", "drop" }, { board = "########.." } },
  { "Crown",       SINGLE,      { score = 20 * 5 } },
  { "Tollgate",    DOUBLE,      { shown = { Gold = 13 } } },
  { "Nothing",     GILDED,      { score = 32 * 2 } },
  { "Crucible",    GILDED,      { score = 48 * 2 } },
  { "Halo",        GILDED,      { score = 32 * 3 } },
  { "Leaf",        {},          { piece = "T*" } },
  { "Dawn",        { [3] = drops(3) }, { queue = "T* T* T" } },
  { "Acorn",       SINGLE,      { score = 20 * 3 } },
  { "Abacus",      TWO_SINGLES, { score = 21 * 2 + 22 * 2 } },
  { "Snowball",    QUAD,        { score = 80 * 6 } },
}

-- stylua: ignore
local BOSSES = {
  { "Gale",     {},                    { speed = 10.5 } },
  { "Blinkers", { [3] = "hold" },      { hold = false, queue = "T" } },
  { "Drought",  { deck = "I" },        { piece = "T" } },
  { "Thorns",   { [3] = drops(6) },    { piece = "Cross" } },
  { "Tarnish",  { deck = "L*" }, { piece = "L" } },
  { "Miser",    SINGLE,                { score = 0, lines = 1 } },
  { "Leveller", QUAD,                  { score = 240 } },
  { "Toll",     SINGLE,                { shown = { Gold = 11 } } },
  { "Curfew",   {},                    { shown = { ["Pieces left"] = 25, Boss = "Curfew" } } },
}

for _, list in ipairs { RELICS, BOSSES } do
  for i, it in ipairs(list) do
    test.case(
      ("%s (%d)"):format(it[1], i),
      function() start(it[1], it[2], list == BOSSES):expect(it[3]) end
    )
  end
end

test.case("Candle burns in the last ten pieces", function()
  local saved = { run = 1, stake = 1, round = 11, step = "play", deck = "I", held = "0 Candle" }
  local game = test.start { saved = saved, size = { 4, 20 } }
  game:play("choose:1 drop*20"):expect { score = 20 * 40 }
  game:play("drop"):expect { score = 20 * 40 + 70 }
end)

test.case("Knucklebone triples some clears and not others", function()
  local saved =
    { run = 1, stake = 1, round = 11, step = "play", deck = "I", held = "0 Knucklebone" }
  local lucky = (
    test.start({ saved = saved, size = { 4, 20 } }):play("choose:1 drop*28").score - 28 * 40
  ) / 80
  assert(lucky % 1 == 0 and lucky >= 2 and lucky <= 14, lucky)
end)

test.case(
  "a round pays 4 gold and 1 for every four spare pieces, and Purse and Ledger pay more",
  function()
    win("Nothing"):expect { shown = { Gold = 12 + 4 + 7 } }
    win("Purse"):expect { shown = { Gold = 23 + 4 } }
    win("Ledger"):expect { shown = { Gold = 23 + 6 } }
  end
)

test.case("Token makes the shop cheaper", function()
  local saved = { run = 1, stake = 1, round = 2, step = "shop", gold = 9, held = "0 Token" }
  test.start({ saved = saved }):play("choose:1 choose:5"):expect { shown = { Gold = 7 } }
end)

test.case("Tide and Rubble bring grey rows, and Fog is announced", function()
  local function grey(game) return select(2, game.board:gsub("#", "")) end
  assert(grey(start("Tide", { [3] = drops(3) }, true)) == 0)
  assert(grey(start("Tide", { [3] = drops(6) }, true)) == 9)
  assert(grey(start("Rubble", {}, true)) == 6 * 9)
  start("Fog", {}, true):expect { said = { "Blocks fade four seconds after they land." } }
end)

test.case("a relic that fires is named, and lit", function()
  start("Tongs", DOUBLE):expect { marks = { fired = { { 1, 1 } } } }
  local said = start("Trident", TRIPLE).said
  assert(said[#said] == "Trident +60 +3 mult", said[#said])
end)

-- The bot's weights for the bundled packs. The comment above each has its `luamino train`
-- arguments.

---@type table<string, luamino.Bot>
local trained = {}

-- stylua: ignore
trained.classic = {
  -- classic --goal score --rounds 20 --max-pieces 200 --nodes 300
  score = {
    gain = 268, lines = -114, clears = -175, freed = -2, landing = -12, promise = 81, waste = -123,
    kept = 27, height = -8, upper_half = -147, upper_quarter = -444, entry = -13, holes = -289,
    hole_rows = -652, overhangs = 90, cover = -21, digging = -4, digging_next = -2,
    row_changes = -21, column_changes = -13, bumps = -16, cliffs = -32, shafts = -189, ready = 58,
    edge_well = 77, slots = 5, slot_singles = 714, slot_doubles = 528, slot_triples = 363,
  },
}

-- stylua: ignore
trained.gems = {
  -- gems --goal survive --rounds 16 --max-pieces 80 --nodes 1
  survive = {
    gain = 8, lines = 26, clears = 5, freed = 221, upper_quarter = -179, entry = -30, holes = -4,
    bumps = -5, blocks = -51, towers = -19, pairs_across = 24, pairs_up = 12, pairs_aslant = 8,
    threes = 21, near_lines = 9, layers = -20, foreign_layers = -169, foreign_above = 66,
    foreign_beside = 16,
  },
}

-- stylua: ignore
trained.modern = {
  -- modern --mod dig --set depth=50 --goal win --rounds 24 --nodes 3000
  win = {
    gain = 22, lines = 13, clears = 8, freed = 96, landing = -17, promise = -8, waste = 10,
    kept = -10, height = -3, upper_half = -38, upper_quarter = -345, entry = -9, holes = -294,
    hole_rows = -181, overhangs = 10, cover = -13, digging = -62, digging_next = -16,
    row_changes = -60, column_changes = -13, bumps = -5, cliffs = -3, shafts = -43, ready = 12,
    edge_well = 0, slots = 0, slot_singles = 3, slot_doubles = 19, slot_triples = 83,
  },
  -- modern --mod versus --goal attack --rounds 36 --max-pieces 250 --nodes 3000
  attack = {
    gain = 432, lines = -230, clears = -80, freed = 153, landing = -1, promise = 159, waste = -161,
    kept = 30, height = -20, upper_half = -128, upper_quarter = -385, entry = -16, holes = -56,
    hole_rows = -74, overhangs = 53, cover = -21, digging = -7, digging_next = 0,
    row_changes = -126, column_changes = -5, bumps = -3, cliffs = -18, shafts = -13, ready = 56,
    edge_well = 3, slots = 13, slot_singles = 145, slot_doubles = 700, slot_triples = 646,
  },
  -- modern --goal score --rounds 16 --max-pieces 120 --nodes 1500
  score = {
    gain = 344, lines = -120, clears = -167, freed = 121, landing = -2, promise = 66, waste = -171,
    kept = 52, height = -15, upper_half = -56, upper_quarter = -351, entry = -18, holes = -144,
    hole_rows = -163, overhangs = 58, cover = -26, digging = -3, digging_next = 0,
    row_changes = -100, column_changes = -29, bumps = -7, cliffs = -23, shafts = -90, ready = 108,
    edge_well = 28, slots = 9, slot_singles = 501, slot_doubles = 797, slot_triples = 381,
  },
}

-- stylua: ignore
trained.pento = {
  -- pento --goal score --rounds 16 --max-pieces 120 --nodes 1000
  score = {
    gain = 244, lines = -54, clears = -165, freed = 58, landing = -21, promise = 37, waste = -115,
    kept = 39, height = -8, upper_half = -44, upper_quarter = -499, entry = -20, holes = -200,
    hole_rows = -286, overhangs = 39, cover = -25, digging = -2, digging_next = 0,
    row_changes = -28, column_changes = -17, bumps = -16, cliffs = -24, shafts = -109, ready = 128,
    edge_well = 44, slots = 7, slot_singles = 491, slot_doubles = 532, slot_triples = 615,
  },
}

return trained

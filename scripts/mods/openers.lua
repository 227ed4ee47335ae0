-- Learn a well-known way to start a game: put each piece in its outline.

local figures = require "luamino.figures"
local luamino = require "luamino"
local needs = require "luamino.needs"
local stack = require "luamino.stack"
local ways = require "luamino.ways"

-- Each picture is one step, headed by the order of its pieces. Only a step's last piece clears
-- rows.
local OPENERS = {
  tki = [[
    ILOZSJT
    ...JJJ....
    L..ZZJS...
    LTTTZZSSOO
    LLTIIIISOO
  ]],
  dt = [[
    LJOISZT     IOZSJLT     T
    ..........  ..LL....SS  ..........
    ..........  ...LZZ.SSI  ..........
    ....T.....  JJ.L#ZZOOI  ..##....##
    ...TTTI...  J..####OOI  ...###.###
    ....SSIZZ.  JTTT#####I  ##T#######
    OO.SSLIJZZ  ##T#######  #TT#######
    OO.LLLIJJJ  ##.#######  ##T#######
  ]],
  pco = [[
    JOLZTS      JI          T           I
    LLL.....SS  ###I....##  ..........  ..........
    LOO....SST  ###I...###  ####....##  ..........
    JOO...ZZTT  ###IJ.####  ####TTT###  ..........
    JJJ....ZZT  ###IJJJ###  #####T####  ####IIII##
  ]],
  mko = [[
    JLOISZ      ZLJIT
    ..........  ......IIII
    ..........  .....ZLLJJ
    S.....Z..I  #...ZZ#LJ#
    SS...ZZ..I  ##..Z##LJ#
    JS...ZLOOI  ##TTT#####
    JJJ.LLLOOI  ###T######
  ]],
  albatross = [[
    IOLJZST     OSIZJLT
    ..........  ..LL.Z....
    ...ZZ....I  ...LZZ....
    STTTZZJJJI  JJTLZSIIII
    SSTOOLLLJI  JTT##SSOO#
    .S.OOL...I  J#T###SOO#
  ]],
  hachispin = [[
    ILOSJZT     LIOZSJT
    ..........  JJ.....I..
    ......Z...  J....SSIOO
    I....ZZ...  JTZZSS#IOO
    I.JJJZTTT.  #TTZZ##ILL
    ILLLJOOTSS  #T#######L
    IL...OOSS.  ##...####L
  ]],
  ["honey-cup"] = [[
    IOZTLSJ     ZLOSJIT     T
    ..........  IIII......  ..........
    ..........  JJSS..OO..  ..........
    .........J  JSS...OOL#  ..........
    .SS......J  J##TZZLLL#  ####......
    SSL....TJJ  ###TTZZ###  ####..##..
    LLL.ZZTTOO  ###T######  ###TTT####
    IIII.ZZTOO  ####.#####  ####T#####
  ]],
}

local opener = luamino.option("opener", {
  label = "Opening",
  default = "tki",
  choices = { "tki", "dt", "pco", "mko", "albatross", "hachispin", "honey-cup" },
})

local WIDTH, MAX_SPEED = 10, 1
local TRIES = 3 -- after which the piece is put in its place for you

---@alias openers.Move { name: string, step: integer, cells: luamino.Cell[] }

---@param sheet string
---@return openers.Move[]
local function read(sheet)
  local rows, moves = {}, {}
  for line in sheet:gmatch "%S[^\n]*" do
    table.insert(rows, 1, {})
    for word in line:gmatch "%S+" do
      table.insert(rows[1], word)
    end
  end
  for step, order in ipairs(table.remove(rows)) do
    for name in order:gmatch "." do
      local cells = {}
      for y, row in ipairs(rows) do
        for x in row[step]:gmatch("()" .. name) do
          cells[#cells + 1] = { x, y }
        end
      end
      moves[#moves + 1] = { name = name, step = step, cells = cells }
    end
  end
  return moves
end

--- Returns whether some kick takes the T two rows down, as the spins of these openings need.
---@param pack luamino.Pack
---@return boolean
local function has_deep_kicks(pack)
  for _, facing in pairs(luamino.expand(pack.pieces.T, pack).facings) do
    for _, kick in ipairs(facing.cw and facing.cw.kicks or {}) do
      if kick[2] == -2 then return true end
    end
  end
  return false
end

--- Returns the rows of garbage that another mod has added, on top of which the opening is built.
---@param game luamino.Game
---@return integer
local function garbage_floor(game)
  local rows = 0
  while stack.count(game, rows + 1, "garbage") > 0 do
    rows = rows + 1
  end
  return rows
end

---@param pack luamino.Pack
return function(pack)
  needs.seven(pack)
  needs.free_play(pack)
  needs.well(pack, WIDTH, 12)
  if pack.well.width > WIDTH then luamino.unfit "it needs a well just 10 wide" end
  if not has_deep_kicks(pack) then luamino.unfit "it needs the guideline's kicks" end
  pack.revision = 1
  pack.help = pack.help .. " Put each piece in its outline, to learn the opening."
  figures.lead(pack, "Step", "Misses")
  pack.rank = { "won", "-misses", "-ticks" }
  pack.hold = false

  local speed = pack.speed -- at a high speed, not every place can be reached
  function pack.speed(level, game) return math.min(speed(level, game), MAX_SPEED) end

  local moves, dealt = read(OPENERS[opener]), 0
  local floor, judged, misses, misses_before = 0, 0, 0, 0

  function pack.next_piece()
    dealt = dealt + 1
    return moves[dealt] and moves[dealt].name
  end

  ---@param move openers.Move
  ---@return luamino.Cell[]
  local function cells_of(move)
    local cells = {}
    for i, cell in ipairs(move.cells) do
      cells[i] = { cell[1], cell[2] + floor }
    end
    return cells
  end

  ---@param game luamino.Game
  local function outline(game)
    local now = moves[game.pieces + 1]
    floor = garbage_floor(game)
    for i, move in ipairs(moves) do
      local mark = { cells = cells_of(move), color = pack.pieces[move.name].color }
      if move == now then mark.style = "fill" end
      game:mark("opener " .. i, now and move.step == now.step and i > game.pieces and mark or nil)
    end
    game:show("Step", (now or moves[#moves]).step .. "/" .. moves[#moves].step)
    game:show("Misses", misses)
    game:record("misses", misses)
  end

  pack:on("spawn", function(game)
    outline(game)
    judged = game.pieces
    local move = moves[game.pieces + 1]
    local way = move and ways.to(game, game.piece.name, cells_of(move))
    if not way then
      game:finish("out of reach", "Another mod has changed the well or the pieces.")
    elseif misses - misses_before >= TRIES then
      game:place(way)
      game:lock()
    elseif misses > misses_before then
      game:say("Try: " .. ways.in_words(way))
    end
  end, "openers")

  pack:on("tick", function(game)
    if game.piece and garbage_floor(game) ~= floor then outline(game) end
  end, "openers")

  local find_clear = pack.find_clear
  function pack.find_clear(game)
    -- Another mod's `end_move` counts as a piece, but locks none.
    local move = game.pieces > judged and stack.newest(game)[1] and moves[game.pieces]
    judged = game.pieces
    for _, cell in ipairs(move and cells_of(move) or {}) do
      if select(3, game:get(cell[1], cell[2])) ~= game.pieces then
        misses = misses + 1
        game:sound "warning"
        return game:unlock()
      end
    end
    return find_clear(game)
  end

  pack:on("settle", function(game)
    misses_before = misses
    outline(game)
    if game.pieces == #moves then game:finish("won", "You built the opening.") end
  end, "openers")
end

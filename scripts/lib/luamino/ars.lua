-- The Arika Rotation System, from the 1998 arcade game.

local edits = require "luamino.core.edits"
local luamino = require "luamino"

local ars = {}

local CENTRE_COLUMN = ".#.\n.#.\n.#."

--- Returns the kicks: a blocked turn tries one column right, then one column left.
---@return luamino.Offset[]
function ars.kicks() return { { 0, 0 }, { 1, 0 }, { -1, 0 } } end

---@param color string
---@param sheet string
---@return luamino.Piece
local function kicking(color, sheet)
  return { color = color, kicks = ars.kicks(), facings = luamino.facings(sheet) }
end

--- Like `kicking`, with the centre-column rule: a flat J, L or T does not kick if the first block
--- in its way is in its centre column.
---@param color string
---@param sheet string
---@return luamino.Piece
local function with_centre_rule(color, sheet)
  local piece = kicking(color, sheet)
  for name, turns in pairs { ["0"] = { cw = "R", ccw = "L" }, ["2"] = { cw = "L", ccw = "R" } } do
    for way, to in pairs(turns) do
      piece.facings[name][way] = { to = to, no_kick = CENTRE_COLUMN }
    end
  end
  return piece
end

--- Returns the seven pieces, with their colours and kicks.
---@return table<string, luamino.Piece>
function ars.pieces()
  -- stylua: ignore
  return edits.watch_pieces {
    I = { color = "red", kicks = { { 0, 0 } }, facings = luamino.facings [[
      0     R     2     L
      ....  ..#.  ....  ..#.
      ####  ..#.  ####  ..#.
      ....  ..#.  ....  ..#.
      ....  ..#.  ....  ..#.
    ]] },
    J = with_centre_rule("blue", [[
      0    R    2    L
      ...  .#.  ...  .##
      ###  .#.  #..  .#.
      ..#  ##.  ###  .#.
    ]]),
    L = with_centre_rule("orange", [[
      0    R    2    L
      ...  ##.  ...  .#.
      ###  .#.  ..#  .#.
      #..  .#.  ###  .##
    ]]),
    O = { color = "yellow", kicks = { { 0, 0 } }, shape = "##\n##" },
    S = kicking("magenta", [[
      0    R    2    L
      ...  #..  ...  #..
      .##  ##.  .##  ##.
      ##.  .#.  ##.  .#.
    ]]),
    T = with_centre_rule("cyan", [[
      0    R    2    L
      ...  .#.  ...  .#.
      ###  ##.  .#.  .##
      .#.  .#.  ###  .#.
    ]]),
    Z = kicking("green", [[
      0    R    2    L
      ...  ..#  ...  ..#
      ##.  .##  ##.  .##
      .##  .#.  .##  .#.
    ]]),
  }
end

return ars

-- Techmino's Bias Rotation System: holding a key against an obstacle pulls the kicks that way.

local argument = require "luamino.core.argument"
local kicks = require "luamino.kicks"
local srs = require "luamino.srs"

local birs = {}

-- stylua: ignore
local LEFT = {
  {0, 0}, {-1, 0}, {-1, -1}, { 0, -1}, {-1, 1}, { 1, -1}, {1, 0},
  {0, 1}, { 1, 1}, { 0,  2}, {-1,  2}, { 1, 2}, {-2,  0}, {2, 0},
}
local RIGHT = kicks.mirrored(LEFT)
local UPRIGHT = { { 0, 0 }, { 0, -1 }, { 0, 1 }, { 0, 2 } }
local MAX_DISTANCE_SQUARED = 5

-- Each piece's exceptions to the default: kick left on a clockwise turn, and right on the other.
local OWN = {
  I = { ["0>2"] = UPRIGHT, ["2>0"] = UPRIGHT, ["R>L"] = LEFT,  ["L>R"] = RIGHT },
  J = { ["0>2"] = RIGHT,   ["2>0"] = LEFT,    ["R>L"] = RIGHT, ["L>R"] = LEFT },
  L = { ["0>2"] = LEFT,    ["2>0"] = RIGHT,   ["R>L"] = RIGHT, ["L>R"] = LEFT },
  O = { cw = RIGHT, ccw = LEFT, flip = UPRIGHT },
  S = { ["0>2"] = LEFT,    ["2>0"] = RIGHT,   ["R>L"] = LEFT,  ["L>R"] = RIGHT },
  T = { ["0>2"] = UPRIGHT, ["2>0"] = UPRIGHT, ["R>L"] = RIGHT, ["L>R"] = LEFT },
  Z = { ["0>2"] = RIGHT,   ["2>0"] = LEFT,    ["R>L"] = LEFT,  ["L>R"] = RIGHT },
}

--- Returns the seven pieces, with the guideline's colours and entry places, and unbiased kicks.
---@return table<string, luamino.Piece>
function birs.pieces()
  local pieces = srs.pieces()
  for name, piece in pairs(pieces) do
    piece.kicks = kicks.keyed({ cw = LEFT, ccw = RIGHT }, OWN[name])
  end
  return pieces
end

--- Adds the bias. The kicks are tried first shifted one block towards each key that is held against
--- an obstacle, then shifted only downward, and then unshifted.
---@param pack luamino.Pack
function birs.install(pack)
  argument.table(pack, "birs.install", "the pack")
  local find_kicks = pack.find_kicks

  function pack.find_kicks(turn, game)
    local found = find_kicks(turn, game)
    local piece = game.piece --[[@as luamino.Falling]]
    local function pull(key, dx, dy)
      return game:held(key) and not game:fits { x = piece.x + dx, y = piece.y + dy } and 1 or 0
    end
    local side, down = pull("right", 1, 0) - pull("left", -1, 0), pull("down", 0, -1)
    if side == 0 and down == 0 then return found end

    local block = math.max(1, math.floor(math.sqrt(#piece.cells / 4))) -- 2 for a big piece
    local offsets, is_listed = {}, {}
    for _, bias in ipairs { { side, -down }, { 0, -down }, { 0, 0 } } do
      for _, kick in ipairs(found or turn.kicks) do
        local x, y = kick[1] + bias[1] * block, kick[2] + bias[2] * block
        local is_near = x * x + y * y <= MAX_DISTANCE_SQUARED * block * block
        if is_near and x * bias[1] >= 0 and not is_listed[100 * x + y] then
          offsets[#offsets + 1], is_listed[100 * x + y] = { x, y }, true
        end
      end
    end
    return #offsets > 0 and offsets or found
  end
end

return birs

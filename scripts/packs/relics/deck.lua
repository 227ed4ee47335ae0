-- The shapes that a deck can hold. A deck is a list of their names, and each has a gilded twin,
-- whose name ends in `*`.

local polyomino = require "luamino.polyomino"
local srs = require "luamino.srs"

local deck = {}

deck.USUAL = { "I", "J", "L", "O", "S", "T", "Z" }
deck.ODD = { "Dot", "Pair", "Corner", "Stick", "Cup", "Flag", "Pole", "Slab", "Cross" }

-- stylua: ignore
local PICTURES = {
  I = "####", J = "#..\n###", L = "..#\n###", O = "##\n##",
  S = ".##\n##.", T = ".#.\n###", Z = "##.\n.##",
  Dot = "#", Pair = "##", Corner = "#.\n##", Stick = "###", Cup = "#.#\n###",
  Flag = "##.\n###", Pole = "#####", Slab = "###\n###", Cross = ".#.\n###\n.#.",
}
local ODD_COLORS =
  { "white", "pink", "lime", "teal", "magenta", "brown", "#9fd8ff", "#c0b0ff", "#ff9f8a" }

--- Returns a piece's name without its gilding, and whether it had any.
---@param name string
---@return string, boolean
function deck.shape_of(name)
  local shape = name:match "(.*)%*$"
  return shape or name, shape ~= nil
end

---@param name string
---@return string
function deck.gilded(name) return deck.shape_of(name) .. "*" end

--- Returns a piece's name as a player reads it.
---@param name string
---@return string
function deck.title(name) return (name:gsub("(.*)%*$", "Gilded %1")) end

---@param name string
---@return boolean
function deck.is_odd(name) return #deck.shape_of(name) > 1 end

--- Returns every piece, plain and gilded.
---@return table<string, luamino.Piece>
function deck.pieces()
  local pieces, twins = srs.pieces(), srs.pieces()
  for i, name in ipairs(deck.ODD) do
    pieces[name] = polyomino.piece(ODD_COLORS[i], PICTURES[name])
    twins[name] = polyomino.piece(ODD_COLORS[i], PICTURES[name])
    pieces[name].mark = tostring(i)
  end
  -- The O is the one piece that would look gilded.
  pieces.O.color = "#8fa3c8"
  local count = 0
  for name, twin in pairs(twins) do
    twin.color, twin.glyph, twin.mark = "#ffc93c", "◆", string.char(("a"):byte() + count)
    pieces[deck.gilded(name)], count = twin, count + 1
  end
  return pieces
end

--- Returns a piece's picture, for a card.
---@param name string
---@param pack luamino.Pack
---@return string
function deck.picture(name, pack)
  return (PICTURES[deck.shape_of(name)]:gsub("#", pack.pieces[name].mark or name))
end

--- Returns the deck that a run begins with.
---@return string[]
function deck.new()
  local names = table.move(deck.USUAL, 1, #deck.USUAL, 1, {})
  return table.move(deck.USUAL, 1, #deck.USUAL, #names + 1, names)
end

--- Returns the places in a deck of the pieces that pass a test.
---@param names string[]
---@param passes fun(name: string): boolean
---@return integer[]
function deck.find(names, passes)
  local places = {}
  for i, name in ipairs(names) do
    if passes(name) then table.insert(places, i) end
  end
  return places
end

---@param name string
---@return boolean
function deck.is_plain(name) return not select(2, deck.shape_of(name)) end

return deck

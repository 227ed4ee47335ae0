-- Four whole pieces in a 4×4 square turn to silver, or to gold if they are all alike.

local needs = require "luamino.needs"
local stack = require "luamino.stack"

local SIDE = 4

-- How many more lines each row of a square is worth.
local WORTH = { silver = 5, gold = 10 }

local INGOT = [[
  88888887
  8##77##3
  8#77###3
  877####3
  87####63
  8####6#3
  8###6##3
  73333332
]]

--- Returns the metal that the square with this bottom-left corner can turn to, if any.
---@param game luamino.Game
---@param left integer
---@param bottom integer
---@return "gold"|"silver"|nil
local function metal_at(game, left, bottom)
  local sizes, first, is_mixed = {}, game:get(left, bottom), false
  for i = 0, SIDE * SIDE - 1 do
    local name, _, serial = game:get(left + i % SIDE, bottom + i // SIDE)
    if not serial or WORTH[name] then return nil end
    sizes[serial], is_mixed = (sizes[serial] or 0) + 1, is_mixed or name ~= first
  end
  for _, size in pairs(sizes) do
    if size ~= 4 then return nil end -- that piece sticks out, or a clear has cut it
  end
  return is_mixed and "silver" or "gold"
end

---@param game luamino.Game
local function make_squares(game)
  local height = stack.height(game)
  for _, metal in ipairs { "gold", "silver" } do
    for bottom = 1, height - SIDE + 1 do
      for left = 1, game.width - SIDE + 1 do
        if metal_at(game, left, bottom) == metal then
          local _, _, serial = game:get(left, bottom)
          for i = 0, SIDE * SIDE - 1 do
            game:set(left + i % SIDE, bottom + i // SIDE, metal, nil, serial)
          end
          game:say(metal == "gold" and "Gold square" or "Silver square")
          game:sound "bonus"
        end
      end
    end
  end
end

---@param game luamino.Game
---@return number
local function bonus_lines(game)
  local lines = 0
  for _, y in ipairs(game:full_rows()) do
    for metal, worth in pairs(WORTH) do
      lines = lines + stack.count(game, y, metal) // SIDE * worth
    end
  end
  return lines
end

---@param pack luamino.Pack
return function(pack)
  needs.seven(pack)
  pack.revision = 1
  pack.help = pack.help
    .. " Four whole pieces in a square turn to silver, or to gold if alike, and score more."
  pack.blocks.silver = { color = "#c4ccd8", mark = "E", sprite = INGOT }
  pack.blocks.gold = { color = "#e8b020", mark = "G", sprite = INGOT }

  -- A square is made before the rows are scored, so that its last piece may also clear them.
  local score = pack.score
  function pack.score(lock, game)
    make_squares(game)
    local points = score(lock, game)
    if lock.lines <= 0 then return points end
    return points + points * bonus_lines(game) // lock.lines
  end

  pack:on("settle", make_squares, "squares") -- a clear may bring pieces together
end

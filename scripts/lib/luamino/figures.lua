-- Changes the order of a pack's `figures`, for a mod that may be on any pack.

local argument = require "luamino.core.argument"

local figures = {}

--- Puts these names first among the pack's figures. The others keep their order.
---@param pack luamino.Pack
---@param ... string
function figures.lead(pack, ...)
  argument.table(pack, "figures.lead", "the pack")
  local names, is_leading = { ... }, {}
  for _, name in ipairs(names) do
    is_leading[name] = true
  end
  for _, name in ipairs(pack.figures) do
    if not is_leading[name] then names[#names + 1] = name end
  end
  pack.figures = names
end

return figures

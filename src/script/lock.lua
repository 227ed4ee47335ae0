-- The metatable of every lock. A lock's cells are more tables than all the rest of it, and most are
-- never read, so they are worked out when they first are.

---@type fun(piece: string, x: integer, y: integer, facing: string): luamino.Cell[]
local cells_of = ...
local next = next

return {
  __index = function(lock, key)
    if key ~= "cells" then return nil end
    local cells = cells_of(lock.piece, lock.x, lock.y, lock.facing)
    lock.cells = cells
    return cells
  end,
  __pairs = function(lock)
    local _ = lock.cells
    return next, lock, nil
  end,
}

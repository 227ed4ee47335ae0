-- The metatable of every lock. A lock's cells are more tables than all the rest of it, and most are
-- never read, so they are worked out when they first are.

---@class (private) luamino.LockHost
---@field cells fun(piece: string, x: integer, y: integer, facing: string): luamino.Cell[]
---@field note_unknown fun(key: any)
local host = ...

local next = next

return {
  __index = function(lock, key)
    if key == "cells" then
      local cells = host.cells(lock.piece, lock.x, lock.y, lock.facing)
      lock.cells = cells
      return cells
    end
    if key ~= "kick" then host.note_unknown(key) end
    return nil
  end,
  __pairs = function(lock)
    local _ = lock.cells
    return next, lock, nil
  end,
}

-- Garbage from below and from above, and a queue of incoming attacks.

local argument = require "luamino.core.argument"
local transform = require "luamino.transform"

local garbage = {}

---@param pack luamino.Pack
---@return integer
local function narrowest_piece(pack)
  local narrowest = math.maxinteger
  for _, piece in pairs(pack.pieces) do
    narrowest = math.min(narrowest, transform.measure(piece, pack).narrowest)
    if narrowest == 1 then break end
  end
  return narrowest
end

--- Returns a function that makes a garbage row. Each row has one gap, as wide as the pack's
--- narrowest piece, and never in the same place twice running.
---@param pack luamino.Pack
---@return fun(game: luamino.Game): string
function garbage.rows(pack)
  argument.table(pack, "garbage.rows", "the pack")
  local gap, last
  return function(game)
    argument.table(game, "the function from garbage.rows", "the game")
    -- Measure on first use, since a later mod may still change the pieces.
    gap = gap or math.min(narrowest_piece(pack), game.width - 1)
    local places = game.width // gap
    last = last and places > 1 and (last + game:random(places - 1)) % places
      or game:random(0, places - 1)
    return ("#"):rep(last * gap) .. ("."):rep(gap) .. ("#"):rep(game.width - (last + 1) * gap)
  end
end

--- Puts single blocks of garbage on the stack, spread evenly over the columns, with the remainder
--- in distinct random columns. Blocks with no room under the rim are dropped.
---@param game luamino.Game
---@param blocks integer
---@param top? integer a row from which they hang instead, for the pack to let them fall
function garbage.scatter(game, blocks, top)
  argument.game(game, "garbage.scatter")
  blocks = argument.whole(blocks, "garbage.scatter", "the blocks", 0)
  local highest = argument.whole(top or game.height, "garbage.scatter", "the top row", 1)
  highest = math.min(highest, game.height + game.hidden)
  local columns = {}
  for x = 1, game.width do
    table.insert(columns, game:random(x), x)
  end
  for place, x in ipairs(columns) do
    -- Blocks that hang go under any that hang there already.
    local ceiling = highest
    while top and game:get(x, ceiling) == "garbage" do
      ceiling = ceiling - 1
    end
    local floor = ceiling
    while not game:get(x, floor) do
      floor = floor - 1
    end
    local share = blocks // game.width + (place <= blocks % game.width and 1 or 0)
    for i = 1, math.min(share, ceiling - floor) do
      game:set(x, top and ceiling + 1 - i or floor + i, "garbage")
    end
  end
end

--- Returns a function that puts so many rows of garbage in the well at once. In a pack with garbage
--- of its own, a row is one row's share of the `meter`.
---@param pack luamino.Pack
---@return fun(game: luamino.Game, rows: integer)
function garbage.putter(pack)
  argument.table(pack, "garbage.putter", "the pack")
  local next_row = garbage.rows(pack)
  return function(game, rows)
    argument.game(game, "the function from garbage.putter")
    rows = argument.whole(rows, "the function from garbage.putter", "the rows", 0)
    local own = pack.versus or {}
    if own.garbage and rows > 0 then
      local amount = math.max(1, rows * (own.meter or game.height) // game.height)
      own.garbage(amount, game, { amount = amount })
      return
    end
    for _ = 1, rows do
      game:push_row(next_row(game))
    end
  end
end

--- Has `change` see each message that the mod `versus` is about to send, after any `outgoing` that
--- the pack has so far. It changes the message in place.
---@param pack luamino.Pack
---@param change fun(message: luamino.Message, game: luamino.Game)
function garbage.before_sending(pack, change)
  argument.table(pack, "garbage.before_sending", "the pack")
  if type(change) ~= "function" then
    argument.fail("garbage.before_sending", "a function after the pack", change)
  end
  local own = pack.versus or {}
  local earlier = own.outgoing
  pack.versus = own
  function own.outgoing(message, game)
    local given = earlier and earlier(message, game)
    if given == false then return false end
    if type(given) == "number" then given = { amount = given } end
    message = given or message
    message.amount = message.amount or 0
    change(message, game)
    return message
  end
end

--- Returns a function that takes a percentage of an amount. It carries fractions over from call to
--- call, so that half of 1 and then half of 1 again make 1.
---@return fun(amount: number, percent: number): integer
function garbage.scaler()
  local carried = 0
  return function(amount, percent)
    local total = carried + amount * percent
    carried = total % 100
    return math.floor(total / 100)
  end
end

---Attacks that have yet to enter the well, oldest first.
---@class luamino.GarbageQueue
---@field pending integer the rows of them all
---@field package attacks { rows: integer, row: any, due: number }[]
local Queue = {}

---@param queue any
---@param method string
local function check_colon(queue, method)
  if type(queue) ~= "table" or not queue.attacks then
    error(("`%s` is a method: call it with a colon, as `queue:%s(…)`"):format(method, method), 0)
  end
end

---Takes rows off the oldest attack.
---@param queue luamino.GarbageQueue
---@param max integer
---@return integer taken
local function shorten(queue, max)
  local attack = queue.attacks[1]
  local taken = math.min(max, attack.rows)
  attack.rows, queue.pending = attack.rows - taken, queue.pending - taken
  if attack.rows == 0 then table.remove(queue.attacks, 1) end
  return taken
end

---Adds an attack.
---@param rows integer
---@param row any what `take` gives for each of its rows, such as a line for `game:push_row`
---@param due? number the tick from which it can be taken; at once if absent
function Queue:add(rows, row, due)
  check_colon(self, "add")
  rows = argument.whole(rows, "queue:add", "the rows", 0)
  if row == nil then argument.fail("queue:add", "a row after their number", row) end
  if due and type(due) ~= "number" then
    argument.fail("queue:add", "the tick that it is due", due)
  end
  if rows > 0 then table.insert(self.attacks, { rows = rows, row = row, due = due or 0 }) end
  self.pending = self.pending + rows
end

--- Cancels pending rows, oldest first, with a counter-attack.
---@param rows integer
---@return integer left what is left of it, to send on
function Queue:cancel(rows)
  check_colon(self, "cancel")
  rows = argument.whole(rows, "queue:cancel", "the rows", 0)
  while rows > 0 and self.pending > 0 do
    rows = rows - shorten(self, rows)
  end
  return rows
end

---Takes the rows that are due, oldest first.
---@param game luamino.Game
---@param max? integer all if absent
---@return any[] rows
function Queue:take(game, max)
  check_colon(self, "take")
  argument.game(game, "queue:take")
  max = argument.whole(max or self.pending, "queue:take", "the most rows", 0)
  local rows = {}
  while #rows < max and self.pending > 0 and self.attacks[1].due <= game.ticks do
    rows[#rows + 1] = self.attacks[1].row
    shorten(self, 1)
  end
  return rows
end

---@return luamino.GarbageQueue
function garbage.queue() return setmetatable({ pending = 0, attacks = {} }, { __index = Queue }) end

return garbage

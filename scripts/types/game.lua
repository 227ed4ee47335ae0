---@meta
-- What a script is given during a game. docs/reference/game.md says more of each.

---@class (exact) luamino.Falling
---@field name string
---@field facing string
---@field x integer the column of its picture's left edge
---@field y integer the row of its picture's bottom edge
---@field cells luamino.Cell[]

---@class (exact) luamino.Lock
---@field piece string
---@field facing string
---@field x integer
---@field y integer
---@field cells luamino.Cell[] where the piece locked
---@field lines integer what this clear counts as; 0 if there is none
---@field rows integer[] the rows that this clear takes
---@field cleared luamino.Cell[] the cells that this clear empties in place
---@field chain integer which clear of the lock this is, from 1
---@field all_clear boolean whether this clear empties the well
---@field soft_rows integer
---@field hard_rows integer
---@field last_move "turn"|"shift"|"fall"
---@field kick? integer the kick that the last move took, from 1, if it was a turn

---What a listener is given after the game. Each event has its own fields: `lock`, `clear` and
---`settle` have those of a lock.
---@class (exact) luamino.Detail: luamino.Lock
---@field from_hold boolean `spawn`
---@field name string `key`
---@field down boolean `key`
---@field dx integer `move`
---@field dy integer `move`
---@field turn "cw"|"ccw"|"flip" `turn`, with `kick`

---@alias luamino.Sound
---| "move"
---| "turn"
---| "blocked"
---| "hold"
---| "drop"
---| "lock"
---| "clear"
---| "big_clear"
---| "level"
---| "bonus"
---| "blast"
---| "warning"
---| "win"
---| "lose"

---@class (exact) luamino.Game
---@field score integer
---@field lines integer
---@field level integer
---@field start_level integer
---@field ticks integer
---@field tick_rate number
---@field width integer
---@field height integer rows under the rim
---@field hidden integer rows above the rim
---@field piece? luamino.Falling the piece in play
---@field queue string[] the previews
---@field hold? string the name of the held piece
---@field piece_names string[] sorted
local Game = {}

---@param x integer
---@param y integer
---@return string? name nil if the cell is empty, and `"wall"` outside the well
---@return integer? tick when the block locked
function Game:get(x, y) end

---@param x integer
---@param y integer
---@param name string? a piece, a declared block or `"garbage"`; nil empties the cell
---@param tick? integer when it counts as having locked; now if absent
function Game:set(x, y, name, tick) end

---Pushes a row in from below.
---@param row string one line of a picture, as wide as the well
function Game:push_row(row) end

---Removes a row; those above shift down.
---@param y integer
function Game:remove_row(y) end

---@return integer[] rows from the floor up
function Game:full_rows() end

---@param points number floored
function Game:add_score(points) end

---@param lines number floored
function Game:add_lines(lines) end

---Has `level`, `speed`, `lock_ticks` and `ghost` asked again after this event.
function Game:refresh() end

---As `math.random`, which is the same seeded source.
---@param m integer
---@param n? integer
---@return integer
---@overload fun(self: luamino.Game): number
function Game:random(m, n) end

---Puts a value on the side panel.
---@param label string
---@param value string|number|boolean|nil nil takes it off
function Game:show(label, value) end

---Shows a passing banner.
---@param text string
function Game:say(text) end

---@param name luamino.Sound
function Game:sound(name) end

---Ends the game. The first call wins.
---@param outcome "won"|"lost"|string
function Game:finish(outcome) end

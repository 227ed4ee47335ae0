---@meta
-- What a script receives during a game. docs/reference/game.md has the details.

---@class (exact) luamino.Falling
---@field name string the piece's name
---@field facing string the name of its facing
---@field x integer the column of its picture's left edge
---@field y integer the row of its picture's bottom edge
---@field cells luamino.Cell[] the cells that it covers
---@field resting boolean whether it can fall no further
---@field landing_y integer the `y` that a drop would give it
---@field lock_timer integer the ticks that it has rested

--- A piece and its position. Omitted fields default to those of the piece in play.
---@class luamino.Pose
---@field name? string the piece's name
---@field facing? string the name of its facing
---@field x? integer the column of its picture's left edge
---@field y? integer the row of its picture's bottom edge
---@field move? "shift"|"turn"|"fall" for `place`, what it counts as

---@class (exact) luamino.Placement
---@field facing string the name of the piece's facing
---@field x integer the column of its picture's left edge
---@field y integer the row of its picture's bottom edge
---@field cells luamino.Cell[] the cells that it would cover
---@field moves string[] one shortest way, as a move word for each press
---@field presses integer how many presses that way takes

---@class (exact) luamino.Mark
---@field cells? luamino.Cell[] where it is drawn; none if absent
---@field area? string one of the pack's `areas`; `"well"` if absent
---@field color? luamino.Color white, or the blocks' own, if absent
---@field style? "outline"|"fill"|"line"|"ghost" an outline, if the mark has nothing else to draw
---@field piece? string a piece to draw
---@field facing? string the piece's facing; the one that it enters in if absent
---@field x? integer the column of the left edge of the piece's picture; 1 if absent
---@field y? integer the row of its bottom edge; 1 if absent
---@field block? string a kind of block to draw on each cell
---@field glyph? string one character to draw on each cell
---@field sprite? string a picture to draw on each cell
---@field text? string|integer up to 200 characters, fitted to the box round the cells
---@field rides? boolean true draws the mark under the pointer

---@class (exact) luamino.Question
---@field title? string up to 200 characters
---@field text? string up to 2,000 characters, under the title
---@field cards luamino.Card[] 1 to 64, of which at least one is not disabled

---@class (exact) luamino.Card
---@field title? string|integer up to 200 characters
---@field text? string up to 2,000 characters
---@field note? string|integer a few words that stand out, such as a price
---@field glyph? string one character, as the card's picture
---@field sprite? string a picture in shades of the card's colour
---@field picture? string a picture of blocks, by their marks
---@field color? luamino.Color the colour of the card and its picture; the theme's if absent
---@field disabled? boolean true shows the card, but does not let it be chosen

---@class (exact) luamino.NextGame
---@field label? string the words on its button; "Next" if absent
---@field options? table<string, boolean|number|string> the options that change
---@field now? boolean true starts it once this event's listeners have run

---@alias luamino.Tier "quiet"|"good"|"great"|"grand"

---@class (exact) luamino.Cheer
---@field text? string up to 40 characters
---@field tier? luamino.Tier how much is made of it; "good" if absent
---@field streak? integer how many have come in a row, which raises the sound's pitch
---@field color? luamino.Color the tier's own if absent

---The lock of a `game:clear()` has no `piece`, `facing`, `x` or `y`.
---@class (exact) luamino.Lock
---@field piece string the name of the piece that locked
---@field facing string the name of the piece's facing
---@field x integer the column of its picture's left edge
---@field y integer the row of its picture's bottom edge
---@field cells luamino.Cell[] where the piece locked
---@field lines integer what this clear counts as; 0 if there is none
---@field rows integer[] the rows that this clear takes
---@field cleared luamino.Cell[] the cells that this clear empties in place
---@field chain integer which clear of the lock this is, from 1
---@field all_clear boolean whether this clear empties the well
---@field soft_rows integer the rows that it fell by soft drop
---@field hard_rows integer the rows that it fell by the drop key
---@field last_move "turn"|"shift"|"fall" the last thing that moved it
---@field kick? integer the kick that the last move took, from 1, if it was a turn

--- A listener's second argument. Each event has its own fields: `lock`, `clear` and `settle` have
--- those of a lock.
---@class (exact) luamino.Detail: luamino.Lock
---@field from_hold boolean in `spawn`, whether the piece came from the hold slot
---@field name string in `key`, the key's name
---@field down boolean in `key`, true as it goes down and false as it comes up
---@field repeated? true in `key`, true when a key with `repeats` fires again
---@field phase "press"|"drag"|"release"|"hover" in `pointer`, what the pointer did
---@field area? string in `pointer`, the grid that `x` and `y` are in; all three are nil outside the well and every area
---@field dx integer in `move`, the columns moved to the right
---@field dy integer in `move`, the rows moved up
---@field turn "cw"|"ccw"|"flip" in `turn`, which way the piece turned; `kick` is the kick that it took
---@field action luamino.Action in `blocked`, what failed
---@field amount integer in `receive`, how much attack the message carries
---@field from? integer in `receive`, the sender's seat; nil if the match sent it
---@field to? integer in `receive`, the seat that the message names, if any
---@field [string] any `receive`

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
---@field score integer the points so far
---@field lines integer the lines cleared so far
---@field level integer the level now
---@field start_level integer the level that the game began at
---@field ticks integer the time that has passed, in ticks
---@field tick_rate number ticks a second
---@field width integer the well's columns
---@field height integer rows under the rim
---@field hidden integer rows above the rim
---@field piece? luamino.Falling the piece in play; nil from a lock until the next one enters
---@field pieces integer how many have locked, with the moves that have ended
---@field queue string[] the names of the previews
---@field hold? string the name of the held piece
---@field piece_names string[] the names of all the pieces, sorted
---@field seat integer this well's seat, from 1
---@field seats integer how many there are at the table
---@field team integer this well's team, from 1
---@field outcome string? how the game ended, such as `"won"`; read it in `over`
---@field saved table<string, string|number|boolean> what was stored when the game began
local Game = {}

---Tells what is in a cell. `x` counts from the left and `y` from the floor, both from 1.
---@param x integer
---@param y integer
---@return string? name nil if the cell is empty, and `"wall"` outside the well
---@return integer? tick when the block locked
---@return integer? serial which piece it came from, counted from 1
function Game:get(x, y) end

---Writes a block in a cell, or empties it. A piece in the way is lifted.
---@param x integer
---@param y integer
---@param name string? a piece, a declared block or `"garbage"`; nil empties the cell
---@param tick? integer when it counts as having locked; now if absent
---@param serial? integer which piece it counts as part of; none if absent
function Game:set(x, y, name, tick, serial) end

--- Exchanges the contents of two cells. The blocks are seen to slide.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
function Game:swap(x1, y1, x2, y2) end

---Pushes a row in from below.
---@param row string one line of a picture, as wide as the well
function Game:push_row(row) end

---Removes a row; those above shift down.
---@param y integer
function Game:remove_row(y) end

---Lists the rows that are full.
---@return integer[] rows from the floor up
function Game:full_rows() end

--- Runs `find_clear` after this event, without a lock.
function Game:clear() end

--- Inside `find_clear`, runs it again after `ticks`, ignoring what it returns now.
---@param ticks integer
function Game:wait(ticks) end

---Tells whether a piece would fit there. Omitted fields are those of the piece in play.
---@param pose luamino.Pose|luamino.Falling|luamino.Placement
---@return boolean
function Game:fits(pose) end

--- Moves the piece in play, or replaces it with another, if the result fits.
---@param pose luamino.Pose|luamino.Falling|luamino.Placement
---@return boolean placed
function Game:place(pose) end

--- Locks a piece there once this event's listeners have run, if it fits, no piece is in play and
--- no clear is under way.
---@param pose luamino.Pose
---@return boolean put
function Game:put(pose) end

--- Ends one of the player's moves, which is then counted and undone as a piece is.
function Game:end_move() end

---Locks the piece where it is, once this event's listeners have run.
function Game:lock() end

--- Inside `find_clear`, takes back the piece that has just locked, and enters it again.
function Game:unlock() end

---Sets the lock timer of the piece in play.
---@param ticks integer how long the piece counts as having rested
function Game:set_lock_timer(ticks) end

---Tells whether a key is down.
---@param key luamino.Action|string
---@return boolean
function Game:held(key) end

--- Replaces the upcoming pieces. `next_piece` deals the ones after them.
---@param names string[]
function Game:set_queue(names) end

---Puts a piece in the hold slot.
---@param name string? nil empties the slot
function Game:set_hold(name) end

--- Returns every place that a piece can rest in, starting from its entry and ignoring gravity.
---@param name? string the piece in play if absent
---@return luamino.Placement[]
function Game:placements(name) end

---Changes some of the pack's fields, until they are changed again.
---@param fields luamino.Changes
function Game:change(fields) end

--- Sends a message to another well. A number is an attack of that amount.
---@param message integer|luamino.Message
function Game:send(message) end

--- Marks a well as this one's target, which changes no result.
---@param seat integer? nil takes the mark off
function Game:aim(seat) end

---Counts attack that was spent on cancelling, for the figures of a match.
---@param amount integer
function Game:add_cancelled(amount) end

---Adds points to the score.
---@param points number floored
function Game:add_score(points) end

---Adds to the count of lines cleared.
---@param lines number floored
function Game:add_lines(lines) end

--- Evaluates `level`, `speed`, `lock_ticks` and `ghost` again after this event.
function Game:refresh() end

--- Like `math.random`, which uses the same seeded generator.
---@param m integer
---@param n? integer
---@return integer
---@overload fun(self: luamino.Game): number
function Game:random(m, n) end

---Puts a value on the side panel.
---@param label string
---@param value string|number|boolean|nil nil takes it off
function Game:show(label, value) end

---Puts a bar on the side panel.
---@param label string
---@param value number? nil takes it off
---@param max? number
function Game:gauge(label, value, max) end

---Draws on the well, or on an area beside it.
---@param id string
---@param mark luamino.Mark? nil takes it off
function Game:mark(id, mark) end

---Sets a value for the results, the high scores and `rank`.
---@param name string
---@param value number
function Game:record(name, value) end

---Keeps a value for later games, which find it in `game.saved`.
---@param key string
---@param value string|number|boolean|nil nil forgets it
function Game:save(key, value) end

---Shows a passing banner.
---@param text string
function Game:say(text) end

--- Announces a clear or another feat, in place of the game's default announcement.
---@param cheer luamino.Cheer
function Game:cheer(cheer) end

---Plays a sound.
---@param name luamino.Sound|string one of the game's, or of the pack's `sounds`
function Game:sound(name) end

--- Asks the player to choose a card. The game waits for the answer.
---@param question luamino.Question
---@param answered fun(game: luamino.Game, n: integer) gets the card's number, from 1
function Game:ask(question, answered) end

--- Names the game that follows this one. The last call wins.
---@param game luamino.NextGame? nil takes it back
function Game:next(game) end

---Ends the game. The first call wins.
---@param outcome "won"|"lost"|string only `"won"` is a win
---@param reason? string a short sentence for the results
function Game:finish(outcome, reason) end

---@meta
-- What a pack is made of. docs/reference/pack.md has the details.

---`{x, y}`, with `x` from the left and `y` up from the floor, both from 1.
---@alias luamino.Cell [integer, integer]

---`{dx, dy}`, with `dy` up.
---@alias luamino.Offset [integer, integer]

---One list for every turn, or lists keyed as `["0>R"]`.
---@alias luamino.Kicks luamino.Offset[]|table<string, luamino.Offset[]>

---A name, `"#rgb"` or `"#rrggbb"`.
---@alias luamino.Color string
---| "black"
---| "blue"
---| "brown"
---| "cyan"
---| "gold"
---| "gray"
---| "green"
---| "grey"
---| "lime"
---| "magenta"
---| "orange"
---| "pink"
---| "purple"
---| "red"
---| "teal"
---| "white"
---| "yellow"

---@class (exact) luamino.Well
---@field width integer columns, from 4 to 64
---@field height integer rows under the rim, from 4 to 100
---@field hidden integer rows above the rim, up to 28

---@class (exact) luamino.WellFields
---@field width? integer columns, from 4 to 64; 10 if absent
---@field height? integer rows under the rim, from 4 to 100; 22 if absent
---@field hidden? integer rows above the rim, up to 28; 4 if absent

---@class (exact) luamino.Block
---@field color luamino.Color
---@field mark? string the character that places it in a picture; its name's first if absent
---@field glyph? string one character, drawn on each block
---@field sprite? string a picture of up to 16×16, in shades of its colour

---@class (exact) luamino.Spawn
---@field facing? string|fun(well: luamino.Well): string
---@field x? integer|fun(well: luamino.Well): integer the column of the picture's left edge
---@field y? integer|fun(well: luamino.Well): integer the row of the picture's bottom edge

---@class (exact) luamino.Turn
---@field to string the facing that it leads to
---@field kicks? luamino.Offset[] the offsets to try, in order
---@field forbidden? string|luamino.Cell[]|false a picture, a list of cells, or `"swept"`
---@field no_kick? string|luamino.Cell[] where the first blocked cell rules out every kick

---@class (exact) luamino.Facing
---@field shape string a picture
---@field cw? string|luamino.Turn
---@field ccw? string|luamino.Turn
---@field flip? string|luamino.Turn

---@class (exact) luamino.Piece
---@field color luamino.Color
---@field mark? string its character in a picture of the well; its name's first if absent
---@field glyph? string one character, drawn on each block
---@field sprite? string a picture of up to 16×16, in shades of its colour
---@field shape? string one picture, which turns about the centre of its padded square
---@field facings? table<string, luamino.Facing> the rotation table, in place of `shape`
---@field kicks? luamino.Kicks
---@field forbidden? "swept"|false
---@field spawn? luamino.Spawn

---A piece in which every turn is a table with its kicks, and `spawn` holds plain values.
---@class (exact) luamino.WrittenPiece: luamino.Piece
---@field facings table<string, { shape: string, cw?: luamino.Turn, ccw?: luamino.Turn, flip?: luamino.Turn }>
---@field spawn { facing: string, x: integer, y: integer }

---@class (exact) luamino.Clear
---@field rows? integer[] rows that collapse
---@field cells? luamino.Cell[] cells that are emptied in place
---@field lines? integer what is counted; the number of `rows` if absent
---@field chain? integer its number in the chain, in place of the host's count

---@class (exact) luamino.Area
---@field width integer columns, from 1 to 64
---@field height integer rows, from 1 to 100
---@field label? string shown over it

---@class (exact) luamino.Key
---@field name string a further key's name, or one of the game's own actions
---@field label? string what the legend and the controls call it
---@field key? string its usual binding, as a W3C code such as `"KeyQ"`
---@field repeats? boolean true fires `key` again while it is held

---@class (exact) luamino.SoftDrop
---@field factor? number times the level's speed
---@field ticks? number ticks a row, in place of `factor`
---@field locks? boolean whether it locks the piece on landing
---@field repress? boolean whether the key must be pressed anew for each piece

---@class (exact) luamino.Repeat
---@field delay? number ticks from a press to its first repeat
---@field period? number ticks between repeats; 0 goes to the wall at once
---@field wall_charge? boolean whether a blocked move fills the delay
---@field entry_charge? boolean whether the delay runs in the waits

---@alias luamino.Action "left"|"right"|"down"|"drop"|"cw"|"ccw"|"flip"|"hold"

--- The turn that `find_kicks` receives.
---@class (exact) luamino.Turning
---@field turn "cw"|"ccw"|"flip"
---@field from string the facing that it starts from
---@field to string the facing that it leads to
---@field kicks luamino.Offset[] the turn's own

--- One of the three words, or a list of names to compare in order. With a `-` before a name, lower
--- is better.
---@alias luamino.Rank "score"|"lines"|"time"|string[]

---What `game:change` takes.
---@class (exact) luamino.Changes
---@field repeat_ticks? luamino.Repeat|false false gives it back to the player
---@field soft_drop? luamino.SoftDrop|false false gives it back to the player
---@field drop_speed? number|false
---@field drop_locks? boolean
---@field shift_cells? integer
---@field lock_reset? integer
---@field hold? boolean|"unlimited"
---@field previews? integer
---@field fade_ticks? number|false
---@field initial? ("turn"|"kick"|"hold")[]
---@field spawn_drop? integer
---@field top_out? ("spawn"|"lock"|"above")[]
---@field rise? number how much of a row higher the stack is drawn, from 0 to 1
---@field pointer? boolean false leaves the well out of the `pointer` event
---@field theme? luamino.Theme|false
---@field music? string|luamino.Music|false

---What `luamino.pack` takes.
---@class (exact) luamino.PackFields
---@field api? integer the version of the format that it was written for
---@field name string
---@field about? string
---@field author? string
---@field help? string how to play: the goal, and how it is lost
---@field figures? string[] what the panel and the results show, the most important first
---@field revision? integer raise it when the rules change, to start new high-score tables
---@field well? luamino.WellFields
---@field areas? table<string, luamino.Area> grids beside the well
---@field falling? boolean false deals no pieces
---@field pieces? table<string, luamino.Piece> needed unless `falling` is false
---@field blocks? table<string, luamino.Block> further kinds of block
---@field kicks? luamino.Kicks for pieces with none of their own
---@field forbidden? "swept"|false for pieces with none of their own
---@field next_piece? fun(game: luamino.Game): string? nil when there are no more
---@field find_clear? fun(game: luamino.Game): luamino.Clear?
---@field action? fun(name: luamino.Action, game: luamino.Game): luamino.Action|false|nil what to do instead
---@field find_kicks? fun(turn: luamino.Turning, game: luamino.Game): luamino.Offset[]? those to try instead
---@field find_moves? fun(game: luamino.Game): string[]? the moves for the bot to try, in move words
---@field exact_placements? boolean true has `game:placements` obey `action` and `find_kicks`
---@field score? fun(lock: luamino.Lock, game: luamino.Game): number the points for one lock
---@field start_level? integer
---@field level? fun(game: luamino.Game): number
---@field speed? number|fun(level: integer, game: luamino.Game): number rows a second
---@field lock_ticks? number|false|fun(level: integer, game: luamino.Game): number|false
---@field lock_reset? integer how many moves may restart the lock time
---@field entry_ticks? number|fun(level: integer, game: luamino.Game): number
---@field clear_ticks? number|fun(level: integer, game: luamino.Game): number
---@field start_ticks? number the wait before the first piece
---@field drop_speed? number|false rows a second after the drop key
---@field drop_locks? boolean false has the drop key only land the piece
---@field shift_cells? integer columns in one shift
---@field soft_drop? luamino.SoftDrop
---@field repeat_ticks? luamino.Repeat
---@field initial? ("turn"|"kick"|"hold")[] held keys that act on entry
---@field spawn_drop? integer rows fallen at once on entry
---@field top_out? ("spawn"|"lock"|"above")[]
---@field hold? boolean|"unlimited"
---@field ghost? boolean|fun(level: integer, game: luamino.Game): boolean
---@field previews? integer
---@field fade_ticks? number|false the age at which a block stops being drawn
---@field rise? number how much of a row higher the stack is drawn, from 0 to 1
---@field pointer? boolean false leaves the well out of the `pointer` event
---@field keys? (string|luamino.Key)[] further keys, and labels for the game's own
---@field tick_rate? number ticks a second
---@field rank? luamino.Rank what high scores sort by
---@field record_names? table<string, table<integer, string>> what a record's values are called
---@field bot? luamino.Bot the bot's goal and weights
---@field versus? luamino.Versus|false its own attack and garbage, for the mod `versus`
---@field theme? luamino.Theme|false
---@field music? string|luamino.Music|false
---@field sounds? luamino.Sounds

--- Overrides the rules of the mod `versus`. Without that mod, these fields do nothing.
---@class (exact) luamino.Versus
---@field attack? fun(lock: luamino.Lock, game: luamino.Game): number? what a clear sends
---@field garbage? fun(amount: integer, game: luamino.Game) puts so much garbage in the well
---@field cap? integer the most garbage that enters at once
---@field meter? integer how much pending garbage fills the gauge
---@field clears_defer? boolean false lets garbage in after a lock that clears, too
---@field level_seconds? number|false how long each level of speed lasts; false keeps the pack's own speed
---@field prepare? fun() changes whatever else is different in a match, as the mod loads

---A pack with every default filled in, as `luamino.extend` and a mod get it. A field that takes a
---value or a function always arrives as a function.
---@class luamino.Pack
---@field api integer
---@field name string
---@field about? string
---@field author? string
---@field help string how to play: the goal, and how it is lost
---@field figures string[] what the panel and the results show, the most important first
---@field revision? integer this script's own; raise it when its rules change
---@field well luamino.Well
---@field areas table<string, luamino.Area> grids beside the well
---@field falling boolean false deals no pieces
---@field pieces table<string, luamino.Piece>
---@field blocks table<string, luamino.Block>
---@field kicks luamino.Kicks
---@field forbidden "swept"|false
---@field next_piece fun(game: luamino.Game): string?
---@field find_clear fun(game: luamino.Game): luamino.Clear?
---@field action fun(name: luamino.Action, game: luamino.Game): luamino.Action|false|nil
---@field find_kicks fun(turn: luamino.Turning, game: luamino.Game): luamino.Offset[]?
---@field find_moves? fun(game: luamino.Game): string[]? the moves for the bot to try, in move words
---@field exact_placements? boolean
---@field score fun(lock: luamino.Lock, game: luamino.Game): number
---@field start_level integer
---@field level fun(game: luamino.Game): number
---@field speed number|fun(level: integer, game: luamino.Game): number
---@field lock_ticks number|false|fun(level: integer, game: luamino.Game): number|false
---@field lock_reset integer
---@field entry_ticks number|fun(level: integer, game: luamino.Game): number
---@field clear_ticks number|fun(level: integer, game: luamino.Game): number
---@field start_ticks? number
---@field drop_speed number|false
---@field drop_locks? boolean
---@field shift_cells? integer
---@field soft_drop? luamino.SoftDrop
---@field repeat_ticks? luamino.Repeat
---@field initial ("turn"|"kick"|"hold")[]
---@field spawn_drop integer
---@field top_out ("spawn"|"lock"|"above")[]
---@field hold boolean|"unlimited"
---@field ghost boolean|fun(level: integer, game: luamino.Game): boolean
---@field previews integer
---@field fade_ticks? number|false
---@field rise? number how much of a row higher the stack is drawn, from 0 to 1
---@field pointer? boolean false leaves the well out of the `pointer` event
---@field keys (string|luamino.Key)[]
---@field tick_rate number
---@field rank luamino.Rank
---@field record_names table<string, table<integer, string>>
---@field bot? luamino.Bot
---@field versus? luamino.Versus|false
---@field theme? luamino.Theme|false
---@field music? string|luamino.Music|false
---@field sounds? luamino.Sounds
local Pack = {}

---@alias luamino.EventName
---| "start"
---| "spawn"
---| "key"
---| "move"
---| "turn"
---| "hold"
---| "tick"
---| "lock"
---| "clear"
---| "settle"
---| "over"
---| "land"
---| "blocked"
---| "receive"
---| "pointer"

---Adds a listener. Listeners run in the order that they were added.
---@param event luamino.EventName
---@param listener fun(game: luamino.Game, detail: luamino.Detail)
---@param name? string what `off` knows it by
function Pack:on(event, listener, name) end

---Removes every listener of a name.
---@param name string
---@return boolean found whether there was one
function Pack:off(name) end

---@alias luamino.Warning
---| "unreachable_facing"
---| "changes_size"
---| "useless_kick"
---| "always_kicks"
---| "ignored_kicks"
---| "unused_kicks"
---| "never_dealt"
---| "never_clears"
---| "stray_global"
---| "odd_picture"
---| "lock_field"
---| "parameters"
---| "ignored_write"
---| "edit_after_clear"
---| "bad_serial"

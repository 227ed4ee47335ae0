---@meta
-- The types of `luamino.test`. docs/reference/testing.md has the details.

---@class (exact) luamino.TestSetup
---@field board? string a picture of the bottom of the well; `@` places the first piece
---@field queue? string the names of the first pieces, such as `"T I"`
---@field facing? string the facing of the piece that `@` places
---@field size? [integer, integer] the well's width and height
---@field level? integer the level to start at; the pack's if absent
---@field seed? integer 0 if absent
---@field options? table<string, string|number|boolean> the values of options, by name; their defaults if absent
---@field saved? table<string, string|number|boolean> the saved values that it begins with
---@field mods? string[] further mods, by name
---@field pack? string in a mod's test, the pack to apply it to; `"classic"` if absent
---@field seats? integer how many wells there are
---@field teams? integer[] each seat's team

--- Only the fields that are given are compared. `false` expects a missing value.
---@class (exact) luamino.Expectation
---@field board? string `#` matches any block; the falling piece is compared only if `@` is drawn
---@field piece? string|false the name of the piece in play
---@field facing? string|false the facing of the piece in play
---@field pieces? string the names of all the pieces, sorted
---@field queue? string the names of the previews, such as `"T I"`
---@field hold? string|false the name of the held piece
---@field score? integer the points
---@field lines? integer the lines cleared
---@field level? integer the level
---@field ticks? integer the time that has passed, in ticks
---@field speed? number rows a second
---@field shown? table<string, string|number|boolean> the side panel's values, by label
---@field outcome? string|false how the game ended, such as `"won"`
---@field reason? string|false the sentence on why it ended
---@field locked? integer how many pieces have locked
---@field marks? table<string, luamino.Cell[]|false> the cells of each mark, by id
---@field gauges? table<string, number|false> each gauge's value, by label
---@field records? table<string, number|false> each record's value, by name
---@field saved? table<string, string|number|boolean> the saved values, by key
---@field said? string[] the last 100 texts, in order
---@field sent? integer the sum of the attacks sent
---@field cancelled? integer the attack spent on cancelling
---@field fumen? string|false the stack as a fumen string
---@field asking? { title?: string, cards?: string[] }|false the open question
---@field next? { label?: string|false, options?: table<string, string|number|boolean> }|false the game that is named to follow
---@field winners? integer[]|false the seats that took the round; false while it goes on
---@field wells? table<integer, luamino.Expectation> by seat; the other fields are seat 1's

--- A game under test. Any field that can be expected can also be read.
---@class (exact) luamino.TestGame: luamino.Expectation
local TestGame = {}

---Plays some move words.
---@param moves string words such as `"left*3 cw drop"`
---@return luamino.TestGame self
function TestGame:play(moves) end

---Fails the test unless the game has these values.
---@param expected luamino.Expectation
---@return luamino.TestGame self
function TestGame:expect(expected) end

---@meta
-- The types of `luamino.test`. docs/reference/testing.md has the details.

---@class (exact) luamino.TestSetup
---@field board? string a picture of the bottom of the well; `@` places the first piece
---@field queue? string the names of the first pieces, such as `"T I"`
---@field facing? string the facing of the piece that `@` places
---@field size? [integer, integer] the well's width and height
---@field level? integer
---@field seed? integer 0 if absent
---@field options? table<string, string|number|boolean>
---@field saved? table<string, string|number|boolean> the saved values that it begins with
---@field mods? string[] further mods, by name
---@field pack? string in a mod's test, the pack to apply it to; `"classic"` if absent
---@field seats? integer how many wells there are
---@field teams? integer[] each seat's team

--- Only the fields that are given are compared. `false` expects a missing value.
---@class (exact) luamino.Expectation
---@field board? string `#` matches any block; the falling piece is compared only if `@` is drawn
---@field piece? string|false
---@field facing? string|false
---@field pieces? string the names of all the pieces, sorted
---@field queue? string
---@field hold? string|false
---@field score? integer
---@field lines? integer
---@field level? integer
---@field ticks? integer
---@field speed? number
---@field shown? table<string, string|number|boolean>
---@field outcome? string|false
---@field reason? string|false
---@field locked? integer how many pieces have locked
---@field marks? table<string, luamino.Cell[]|false>
---@field gauges? table<string, number|false>
---@field records? table<string, number|false>
---@field saved? table<string, string|number|boolean>
---@field said? string[] the last 100 texts, in order
---@field sent? integer
---@field cancelled? integer
---@field fumen? string|false
---@field asking? { title?: string, cards?: string[] }|false the open question
---@field next? { label?: string|false, options?: table<string, string|number|boolean> }|false
---@field winners? integer[]|false the seats that took the round; false while it goes on
---@field wells? table<integer, luamino.Expectation> by seat; the other fields are seat 1's

--- A game under test. Any field that can be expected can also be read.
---@class (exact) luamino.TestGame: luamino.Expectation
local TestGame = {}

---@param moves string words such as `"left*3 cw drop"`
---@return luamino.TestGame self
function TestGame:play(moves) end

---@param expected luamino.Expectation
---@return luamino.TestGame self
function TestGame:expect(expected) end

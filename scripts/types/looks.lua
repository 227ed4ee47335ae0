---@meta
-- How a pack looks and sounds. docs/reference/looks.md has the details.

---@alias luamino.BlockStyle
---| "bevel" # raised squares
---| "flat" # squares with a dark border
---| "round" # beads
---| "joined" # the blocks of one piece make one shape
---| "pill" # the same, with round ends
---| "blob" # beads that melt into their neighbours of the same kind
---| "gem" # cut stones

---@alias luamino.Backdrop
---| "plain"
---| "gradient"
---| "dots"
---| "stripes"
---| "checks"
---| "bricks"
---| "stars"
---| "panes"

--- An absent colour is chosen to go with those that are given.
---@class (exact) luamino.Theme
---@field background? luamino.Color the screen; dark blue if absent
---@field well? luamino.Color the inside of the well; from `background` if absent
---@field panel? luamino.Color the panels beside the well; from `background` if absent
---@field edge? luamino.Color the well's walls
---@field grid? luamino.Color|false the lines in the well
---@field text? luamino.Color near white, or near black on a light colour, if absent
---@field accent? luamino.Color the gauges, and the values that scripts show
---@field light? luamino.Color|false what the backdrop and the walls are lit with
---@field shades? luamino.Color[]|false two to four colours, the only ones that blocks are drawn in
---@field blocks? luamino.BlockStyle how blocks are drawn; `"bevel"` if absent
---@field backdrop? luamino.Backdrop the pattern behind the well; `"plain"` if absent

---One to four voices in Music Macro Language, such as `"l8 cdef g4"`.
---@class (exact) luamino.Music
---@field [integer] string
---@field tempo? number quarter notes a minute, from 20 to 900; 120 if absent
---@field loop? boolean true if absent

--- The voices of a sound, which plays once and lasts up to 3 seconds.
---@class (exact) luamino.Voices
---@field [integer] string
---@field tempo? number quarter notes a minute, from 20 to 900; 120 if absent

--- The sounds to replace or add, by name: one voice, several, or `false` for silence.
---@class luamino.Sounds
---@field [string] string|luamino.Voices|false

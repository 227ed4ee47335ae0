---@meta
-- Messages between wells, and `pack.match`. docs/reference/match.md has the details.

--- It may have 16 further fields, each a boolean, a number or a string of up to 100 bytes.
---@class luamino.Message
---@field amount? integer how much attack it carries
---@field to? integer its seat; the match chooses if absent
---@field from? integer its sender's seat, which the host fills in
---@field [string] any

--- The functions run in a Lua state of their own, which shares no local with any well.
---@class (exact) luamino.MatchRules
---@field teams? integer[]|fun(seats: integer): integer[]? each seat's team
---@field bots? luamino.Opponent[] opponents that the pack brings
---@field route? fun(message: luamino.Message, match: luamino.Match): integer|integer[]|nil where it goes
---@field out? fun(well: luamino.MatchWell, match: luamino.Match) called as a well ends
---@field judge? fun(match: luamino.Match): integer[]? the seats that take the round; nil plays on

---@class (exact) luamino.Opponent
---@field level integer from 1 to 6
---@field name? string
---@field options? table<string, boolean|number|string> its values of `each_seat` options

---@class (exact) luamino.MatchWell
---@field seat integer
---@field team integer
---@field outcome? string nil while it is in play
---@field score integer
---@field lines integer
---@field ticks integer
---@field height integer the row of its highest block
---@field sent integer
---@field records table<string, number>
---@field hit_by? integer the last seat whose amount reached it

---@class (exact) luamino.Match
---@field wells luamino.MatchWell[] by seat
local Match = {}

---@param seat integer
---@param message integer|luamino.Message
function Match:send(seat, message) end

--- Returns the seats that take the round by the usual rule, or nil if that has not decided.
---@return integer[]?
function Match:usual() end

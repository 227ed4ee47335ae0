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
---@field name? string what it is called; by its level if absent
---@field options? table<string, boolean|number|string> its values of `each_seat` options

---@class (exact) luamino.MatchWell
---@field seat integer its seat, from 1
---@field team integer its team, from 1
---@field outcome? string nil while it is in play
---@field score integer its points
---@field lines integer the lines that it has cleared
---@field ticks integer the time that it has played, in ticks
---@field height integer the row of its highest block
---@field sent integer the sum of the amounts that it has sent
---@field records table<string, number> what it has given to `game:record`, by name
---@field hit_by? integer the last seat whose amount reached it

---@class (exact) luamino.Match
---@field wells luamino.MatchWell[] by seat
local Match = {}

---Sends a message to a well.
---@param seat integer
---@param message integer|luamino.Message
function Match:send(seat, message) end

--- Returns the seats that take the round by the usual rule, or nil if that has not decided.
---@return integer[]?
function Match:usual() end

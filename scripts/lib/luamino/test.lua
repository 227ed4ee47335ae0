-- Tests for a pack or a mod, which `luamino test` runs.

local host = select(2, ...) --[[@as luamino.Host]]
local runner = host.tests
  or error("`luamino.test` is for tests: give `luamino test` the pack that this file tests", 0)

local test = {}

---Declares a test.
---@param name string the rule that it shows
---@param body fun()
function test.case(name, body) runner.add(name, body) end

---Starts a game of the pack under test; for a mod, of `pack` with that mod.
---@param setup? luamino.TestSetup
---@return luamino.TestGame
function test.start(setup)
  local id = runner.start(setup or {})
  local methods = {}

  ---@param moves string
  ---@return luamino.TestGame
  function methods:play(moves)
    if self ~= methods then error("call it with a colon: `game:play(…)`", 0) end
    runner.play(id, moves)
    return self
  end

  ---@param expected luamino.Expectation
  ---@return luamino.TestGame
  function methods:expect(expected)
    if self ~= methods then error("call it with a colon: `game:expect(…)`", 0) end
    runner.expect(id, expected)
    return self
  end

  return setmetatable(methods, { __index = function(_, field) return runner.read(id, field) end })
end

return test

---@meta
-- What the host gives to the library's own files. No pack can reach it.

---@class luamino.Host
---@field events string[]
---@field run_pack fun(name: string): luamino.Pack
---@field run_with_mods fun(name: string, mods: string[], options?: table): luamino.Pack
---@field option fun(name: string, spec: table): any
---@field picture fun(text: any, path: string): string[][] its rows of marks, top row first
---@field unknown fun(message: string, name: string, known: string[]) raises, offering the nearest
---@field allow fun(warning: string, subject?: string)
---@field unfit fun(reason: string) raises, past any `pcall`
---@field tests? luamino.TestHost only under `luamino test`

---@class luamino.TestHost
---@field add fun(name: string, body: function)
---@field start fun(setup: luamino.TestSetup): integer
---@field play fun(game: integer, moves: string)
---@field expect fun(game: integer, expected: luamino.Expectation)
---@field read fun(game: integer, field: string): any

import assert from "node:assert/strict";
import { test } from "node:test";

import { Reader } from "../site/js/studio/reader.js";
import { Types } from "../site/js/studio/types.js";
import { annotations } from "../tools/annotations.js";

const types = new Types(annotations());

/** The fields that may follow some source, or else the strings. */
function offered(source) {
  const { last, value, table, literalType } = new Reader(types, source);
  const fields = types.members(/[.:]/.test(last) ? value : table).keys();
  return [...fields, ...types.literals(literalType)];
}

for (const [source, expected, unexpected] of [
  [`local mine = require("luamino").extend "classic"\nmine.`, "previews", "extend"],
  [`local lib = require "luamino"\nlocal p = lib.pack { name = "x" }\np:`, "on", "pack"],
  [`local bag = require "luamino.random"\nbag.`, "bag", "extend"],
  [`return function(pack)\npack.well.`, "hidden", "previews"],
  [`pack:on(`, "spawn", "pink"],
  [`pack:on("lock", function(g, l) if g.level > 1 then print(1, 2) end l.`, "all_clear", "queue"],
  [`pack:on("lock", function(g) g.piece.`, "landing_y", "queue"],
  [`function pack.score(a, b) return b.`, "queue", "all_clear"],
  [`---@param it luamino.Well\nlocal function wide(it) return it.`, "hidden", "queue"],
  [`pack.pieces.U = { shape = [[ #.# { ]], `, "color", "previews"],
  [`pack.pieces["U"] = { color = `, "pink", "spawn"],
  [`require("luamino").pack { pieces = { T = { spawn = { `, "facing", "color"],
  [`pack.theme = { blocks = `, "bevel", "pink"],
  [`game:change { -- not { this\n`, "previews", "name"],
  [`game:sound `, "blast", "pink"],
  [
    `local test = require "luamino.test"\nlocal game = test.start {}\ngame:expect { `,
    "locked",
    "ghost",
  ],
  [`math.`, "floor", "concat"],
]) {
  test(`after ${JSON.stringify(source)} comes ${expected}`, () => {
    assert.ok(offered(source).includes(expected), offered(source).join());
    assert.ok(!offered(source).includes(unexpected));
  });
}

test("a function's help has its parameters", () => {
  const { member } = new Reader(types, "game:push_row");
  assert.equal(member.type, "fun(row: string)");
  assert.match(member.help, /^Pushes a row[^]*row: one line of a picture/);
});

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Reader } from "../site/js/studio/reader.js";
import { Types } from "../site/js/studio/types.js";
import { annotations } from "../tools/annotations.js";
import { readManual } from "../tools/manual/pages.js";
import { ROOT } from "../tools/toolchain.js";

const known = annotations(readManual());
const types = new Types(known);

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
  [`local pieces = {}\npieces.J = { `, "shape", "previews"],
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

test("every field, method, function and event has help, and a place in the manual", () => {
  const declared = fs
    .readdirSync(`${ROOT}/scripts/types`)
    .map((name) => fs.readFileSync(`${ROOT}/scripts/types/${name}`, "utf8"))
    .join("\n");
  const isPublic = (name) => name.startsWith("module ") || declared.includes(` ${name}`);
  const owners = Object.entries(known.classes).filter(([name]) => name.includes("luamino"));
  const members = [
    ...owners.filter(([name]) => isPublic(name)),
    ["event", known.literals["luamino.EventName"]],
  ].flatMap(([owner, all]) => Object.entries(all).map(([name, it]) => [`${owner} ${name}`, it]));
  assert.ok(members.length > 400, `${members.length}`);
  const lacking = members.filter(([, { help, link }]) => !help || !link).map(([name]) => name);
  assert.deepEqual(lacking, []);
});

test("a name that several tables have is linked to its own", () => {
  const place = (source) => new Reader(types, source).member.link;
  assert.match(place("pack.score"), /^reference\/pack\.html#[\w-]+\.score$/);
  assert.equal(place("game.score"), "reference/game.html#reading-the-game.score");
  assert.equal(place("game:clear"), "reference/game.html#the-well.clear");
  assert.equal(place("lock.x"), "reference/game.html#the-lock.x");
  assert.equal(place("pack.pieces.T.spawn.x"), "reference/pieces.html#entry.x");
  const event = types.literalHelp("luamino.EventName", "clear");
  assert.equal(event.link, "reference/game.html#events.clear");
});

test("no help gives advice for the command line", () => {
  assert.doesNotMatch(JSON.stringify(known), /`luamino [a-z]|`--[a-z]/);
});

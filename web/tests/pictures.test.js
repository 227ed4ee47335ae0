import assert from "node:assert/strict";
import { test } from "node:test";

import { findDrawings, flip } from "../site/js/studio/pictures.js";
import { mod, visit } from "./common.js";

const picturesIn = (source) =>
  findDrawings(source).flatMap(({ pictures }) =>
    pictures.map((rows) => rows.map(({ text }) => text).join("/")),
  );

function flipped(source, index, x, y) {
  const { from, to = from, insert } = flip(findDrawings(source)[0].pictures[index], x, y);
  return source.slice(0, from) + insert + source.slice(to);
}

test("pictures are found in quotes, in long brackets and side by side", () => {
  assert.deepEqual(picturesIn(String.raw`{ shape = ".#.\n###" }, { shape = '#*#' }`), [
    ".#./###",
    "#*#",
  ]);
  assert.deepEqual(picturesIn("local U = [=[\n  #.#\n  ###\n]=]"), ["#.#/###"]);
  assert.deepEqual(picturesIn("facings [[\n flat tall\n .. #.\n ## #.\n]]"), ["../##", "#./#."]);
});

test("other strings, comments and unfinished pictures get no grid", () => {
  for (const source of [
    `color = "#ff8800", forbidden = "swept", text = "...", shape = ""`,
    `-- shape = "##"\n--[[\n##\n##\n]]`,
    `if clear.shape == "T" then end`,
    `shape = [[\n##\n##`,
    `shape = "# #"`,
    String.raw`shape = "#\t#"`,
    "facings [[\n a b\n ## \n]]",
  ]) {
    assert.deepEqual(picturesIn(source), [], source);
  }
});

test("a flip changes one cell, and fills out a short row", () => {
  assert.equal(flipped(String.raw`shape = ".#.\n###"`, 0, 1, 1), String.raw`shape = ".#.\n#.#"`);
  assert.equal(flipped("shape = [[\n o\n ooo\n]]", 0, 2, 0), "shape = [[\n o.o\n ooo\n]]");
  assert.equal(flipped("facings [[\na b\n.. ..\n]]", 1, 0, 0), "facings [[\na b\n.. #.\n]]");
});

test("a click on a grid changes the code and the game, and can be undone", async (t) => {
  const only = (shape) => mod(`pack.pieces = { U = { color = "pink", shape = ${shape} } }`);
  const tab = await visit(t);
  await tab.edit(only("[[\n  #.#\n  ###\n]]"));
  await tab.page.locator(".cell").nth(1).click();
  assert.equal(await tab.source(), only("[[\n  ###\n  ###\n]]"));
  await tab.click("Play");
  await tab.reaches("playing");
  assert.equal((await tab.report()).piece.cells.length, 6);

  await tab.page.focus(".cm-content");
  await tab.press("Control+z");
  assert.equal(await tab.source(), only("[[\n  #.#\n  ###\n]]"));
});

test("Enter inside a picture keeps its rows in line", async (t) => {
  const tab = await visit(t);
  await tab.edit("do\n  ");
  await tab.type("a = [[\n#.#\n###");
  assert.equal(await tab.source(), "do\n  a = [[\n    #.#\n    ###\n  ]]");

  await tab.edit("a = [[\n      ##\n]]");
  await tab.press("ArrowUp End Enter # Control+Home End Enter .");
  assert.equal(await tab.source(), "a = [[\n      .\n      ##\n      #\n]]");

  await tab.edit(`shape = "##"`);
  await tab.press("ArrowLeft Enter #");
  assert.equal(await tab.source(), String.raw`shape = "##\n#"`);
});

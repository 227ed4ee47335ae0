import assert from "node:assert/strict";
import { test } from "node:test";

import { luamino, scriptParameter, showing, visit } from "./common.js";

for (const start of ["#", "?"]) {
  test(`a link names the pack, mods, options, size, level and seed after ${start}`, async (t) => {
    const tab = await visit(
      t,
      `${start}pack=modern&mod=sprint&set=goal=7&size=8x30&level=2&seed=99`,
    );
    await tab.start();
    const played = await tab.report();

    const flags = "modern --mod sprint --set goal=7 --size 8x30 --level 2 --seed 99 --json";
    const expected = JSON.parse(luamino("run", ...flags.split(" ")));
    for (const field of ["board", "queue", "level"])
      assert.deepEqual(played[field], expected[field]);
    assert.equal(played.shown.Left, 7);
  });
}

test("a copied link gives another visitor the same script and the same pieces", async (t) => {
  const source = showing(`"déjà vu"`);
  const author = await visit(t, "#pack=modern&set=flips=true");
  await author.edit(source);
  await author.shows(/déjà vu/);
  const link = await author.copyLink();
  assert.match(link, /set=flips%3Dtrue/);

  const friend = await visit(t, link);
  assert.equal(await friend.page.inputValue("#source"), source);
  await friend.start();
  const [ours, theirs] = [await author.report(), await friend.report()];
  assert.deepEqual([theirs.queue, theirs.rules_hash], [ours.queue, ours.rules_hash]);
});

test("a link's script does not replace the visitor's own", async (t) => {
  const tab = await visit(t);
  await tab.edit(showing(`"mine"`));
  await tab.go(`#${scriptParameter(showing(`"theirs"`))}`);
  await tab.go();
  assert.equal(await tab.page.inputValue("#source"), showing(`"mine"`));
});

test("a link is shown where it cannot be copied", async (t) => {
  const tab = await visit(t, "#pack=retro", { before: () => delete Navigator.prototype.clipboard });
  await tab.page.click("#copy-link");
  assert.match(await tab.page.inputValue("#toast-link"), /#pack=retro/);
});

test("a dropped script gets no link, which could not carry it", async (t) => {
  const tab = await visit(t);
  await tab.drop(
    "mine.lua",
    `local pack = require("luamino").extend "modern"
    pack.name = "Dropped In" return pack`,
  );
  await tab.shows(/Dropped In/);
  await tab.page.click("#copy-link");
  await tab.shows(/cannot carry mine/, "#toast");
});

test("a bad link says what is wrong", async (t) => {
  const tab = await visit(t);
  for (const [link, message, part] of [
    ["#pack=moden", /did you mean `modern`/],
    ["#pack=../example.lua", /`pack` must be a name/],
    ["#mod=js/main", /`mod` must be a name/],
    ["#seed=-1", /`seed` must be a whole number/],
    ["#size=wide", /`size` must be WIDTHxHEIGHT/],
    ["#size=999x999", /64/],
    ["#set=nothing", /`set` must be OPTION=VALUE/],
    ["#script=***", /damaged/, "#toast"],
  ]) {
    await tab.go(link);
    await tab.shows(message, part);
  }
});

test("scripts and parameters never become HTML", async (t) => {
  const html = `</textarea></pre></canvas><b class=planted>`;
  const tab = await visit(t, `#${scriptParameter(`error "${html}"`)}`);
  await tab.shows(/class=planted/, "#verdict");
  assert.equal(await tab.page.locator(".planted").count(), 0);

  await tab.go(`#seed=${encodeURIComponent(html)}`);
  await tab.shows(/class=planted/);
  assert.equal(await tab.page.locator(".planted").count(), 0);
});

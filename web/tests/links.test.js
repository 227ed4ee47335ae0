import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { luamino, pack, scratchPath, scriptParameter, showing, visit, write } from "./common.js";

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
  assert.equal(await friend.source(), source);
  await friend.start();
  const [ours, theirs] = [await author.report(), await friend.report()];
  assert.deepEqual([theirs.queue, theirs.rules_hash], [ours.queue, ours.rules_hash]);
});

/** Fails unless a new visitor who follows the sender's link gets the game that the sender has. */
async function assertSameGame(t, link, sender) {
  const friend = await visit(t, link);
  await friend.start();
  const [ours, theirs] = [await sender.report(), await friend.report()];
  assert.deepEqual([theirs.queue, theirs.rules_hash], [ours.queue, ours.rules_hash]);
  return friend;
}

test("a link from the title has the seed of the sender's next game", async (t) => {
  const sender = await visit(t, "#pack=modern");
  const link = await sender.copyLink();
  await sender.start();
  await assertSameGame(t, link, sender);
});

test("a link that is copied just after an edit has that edit", async (t) => {
  const sender = await visit(t, "#pack=modern");
  await sender.edit(showing(`"just typed"`));
  const friend = await assertSameGame(t, await sender.copyLink(), sender);
  await friend.shows(/just typed/);
});

test("a link carries an opened file, even one that is named like a bundled pack", async (t) => {
  const sender = await visit(t);
  await sender.drop("modern.lua", pack("Not That Modern"));
  await sender.shows(/Not That Modern/);
  await sender.start();
  const friend = await assertSameGame(t, await sender.copyLink(), sender);
  await friend.go("#pack=modern");
  assert.doesNotMatch(await friend.page.textContent("canvas"), /Not That/);
});

test("a link from the replay viewer shows that replay", async (t) => {
  const file = scratchPath("shared.luamino");
  luamino("run", "pento", "--seed", "5", "--moves", "left drop*3 tick*600", "--record", file);
  const sender = await visit(t);
  await sender.drop("shared.luamino", fs.readFileSync(file));
  await sender.reaches("replay");

  const friend = await visit(t, await sender.copyLink());
  await friend.reaches("replay");
  assert.deepEqual(await friend.report(), await sender.verify(file));
});

test("a friend's rules are still theirs on the next visit", async (t) => {
  const tab = await visit(t);
  await tab.edit(showing(`"mine"`));
  await tab.shows(/mine/);
  await tab.go(`#${scriptParameter(showing(`"theirs"`))}`);
  await tab.go();
  await tab.start();
  await tab.shows(/theirs/);
});

test("the desktop's link plays a pack of several files, with its mod and its tests", async (t) => {
  write("far/parts/name.lua", `return "From Afar"`);
  write("far/tests/rules.lua", "-- none yet");
  const start = write("far/init.lua", pack("x").replace(`"x"`, `require "parts.name"`));
  const flags = [
    path.dirname(start),
    "--mod",
    write("note.lua", showing(`"hello"`)),
    "--seed",
    "4",
  ];
  const tab = await visit(t);
  await tab.go(
    luamino("share", ...flags, "--site", tab.address)
      .trim()
      .slice(tab.address.length),
  );
  await tab.start();
  await tab.shows(/From Afar[^]*hello|hello[^]*From Afar/);
  assert.deepEqual(
    (await tab.report()).queue,
    JSON.parse(luamino("run", ...flags, "--json")).queue,
  );
  await tab.choose("far");
  await tab.shows(/init\.lua.*parts\/name\.lua.*tests\/rules\.lua/, "#files");
});

test("a link that is cut short says so, and plays nothing", async (t) => {
  const sender = await visit(t, "#pack=modern");
  await sender.edit(showing(`"whole"`));
  const link = await sender.copyLink();
  const friend = await visit(t);
  for (const cut of [link.slice(0, -1), link.split("&files")[0], link.split("&mod")[0]]) {
    await friend.go(cut);
    await friend.shows(/cut short/);
    assert.equal(await friend.screen(), "error");
  }
  assert.deepEqual(await friend.scripts(), ["my-classic"]);
});

test("a link opens with punctuation after it, or percent-encoded", async (t) => {
  const sender = await visit(t, "#pack=modern");
  await sender.edit(pack("In A Sentence"));
  const link = await sender.copyLink();
  for (const changed of [`${link}).`, `#${encodeURIComponent(link.slice(1))}`]) {
    await (await visit(t, changed)).shows(/In A Sentence/);
  }
});

test("a link has the script in the studio, played or not, or says why it has not", async (t) => {
  const tab = await visit(t, "#pack=modern");
  await tab.add("first", pack("The First"));
  await tab.add("second", pack("The Second"));
  await tab.shows(/The Second/);
  await tab.choose("first");
  await (await visit(t, await tab.copyLink())).shows(/The First/);

  await tab.page.bringToFront();
  await tab.add("broken", "return = 1");
  assert.match(await tab.copyLink(), /pack=second&/);
  await tab.shows(/does not have broken, since that has an error/, "#toast");
});

test("a link is shown where it cannot be copied", async (t) => {
  const tab = await visit(t, "#pack=retro", { before: () => delete Navigator.prototype.clipboard });
  await tab.page.click("#copy-link");
  assert.match(await tab.page.inputValue("#toast input"), /&pack=retro/);
});

test("a bad link says what is wrong", async (t) => {
  const tab = await visit(t);
  for (const [link, message] of [
    ["#pack=moden", /Did you mean “modern”/],
    ["#pack=../example.lua", /“pack” must be a name/],
    ["#mod=js/main", /“mod” must be a name/],
    ["#seed=-1", /“seed” must be a whole number/],
    ["#size=wide", /“size” must be WIDTHxHEIGHT/],
    ["#size=999x999", /64/],
    ["#set=nothing", /“set” must be OPTION=VALUE/],
    ["#script=***", /damaged/],
    ["#files=AQ", /damaged/],
  ]) {
    await tab.go(link);
    await tab.shows(message);
  }
});

test("scripts and parameters never become HTML", async (t) => {
  const html = `</textarea></pre></canvas><b class=planted>`;
  const tab = await visit(t, `#${scriptParameter(`error "${html}"`)}`);
  await tab.openStudio();
  await tab.shows(/class=planted/, "#problems");
  assert.equal(await tab.page.locator(".planted").count(), 0);

  await tab.go(`#seed=${encodeURIComponent(html)}`);
  await tab.shows(/class=planted/);
  assert.equal(await tab.page.locator(".planted").count(), 0);
});

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { strToU8, unzipSync, zipSync } from "fflate";

import { ROOT } from "../tools/toolchain.js";
import { COUNTER, IN_CHROMIUM, luaminoAt, mod, pack, scratchPath, visit, write } from "./common.js";

async function backUp(tab) {
  await tab.openStudio();
  await tab.page.click("#scripts");
  const file = await tab.download(() => tab.click("Back up"));
  await tab.click("Close");
  return file;
}

/** A backup of a desktop's folder with these files. */
function fromDesktop(home, files) {
  Object.entries(files).forEach(([name, contents]) => write(`${home}/${name}`, contents));
  luaminoAt(home, "backup", scratchPath(`${home}.zip`));
  return scratchPath(`${home}.zip`);
}

async function restore(tab, file, said) {
  await tab.page.$eval("#toast", (toast) => toast.replaceChildren());
  await tab.pick(file);
  await tab.shows(/^Added/, "#toast");
  assert.match(await tab.page.textContent("#toast"), said);
}

test("one backup takes all to the desktop, and on to a new browser", async (t) => {
  const tab = await visit(t, "#pack=modern&size=6x14");
  await tab.edit(COUNTER);
  await tab.shows(/visit 1/);
  await tab.reaches("playing");
  await tab.page.focus("canvas");
  await tab.finish();
  const { score } = await tab.report();

  assert.match(
    luaminoAt("desk", "restore", await backUp(tab)),
    /Added 1 script, 1 score and 1 replay/,
  );
  assert.equal(JSON.parse(luaminoAt("desk", "scores", "--json")).tables[0].scores[0].score, score);
  const [game] = JSON.parse(fs.readFileSync(scratchPath("desk/saved.json"))).games;
  assert.deepEqual(game, {
    pack: "modern",
    mods: ["file:mods/my-modern.lua"],
    values: { visits: 1 },
  });
  const backup = fromDesktop("desk", { "packs/desk/init.lua": pack("From The Desk") });

  const other = await visit(t);
  await restore(other, backup, /^Added 2 scripts, 1 score and 1 replay/);
  assert.equal((await other.report()).score, score);
  await restore(other, backup, /^Added 0 scripts, 0 scores and 0 replays\.$/);
  await other.go();
  await other.start();
  await other.shows(/visit 2/);
  assert.deepEqual(await other.scripts(), ["desk", "my-modern"]);
  await other.go("#pack=desk");
  await other.shows(/From The Desk/);
});

test("a script that must take another name keeps its values, and its bases", async (t) => {
  const extending = (base) => `local pack = require("luamino").extend "${base}"
    pack.name = pack.name .. " Plus" return pack`;
  const values = {
    version: 1,
    games: [{ pack: "classic", mods: ["editor"], values: { visits: 6 } }],
  };
  const odd = {
    "packs/loose/part.lua": "return 1",
    "replays/best/a?.luamino": "x",
    "backup.json": "mine",
  };
  const backup = fromDesktop("odd", {
    ...odd,
    "mods/editor.lua": COUNTER,
    "saved.json": JSON.stringify(values),
    "packs/base-1.2.lua": pack("Dotted"),
    "packs/base-1_2.lua": pack("Plain"),
    "packs/a.lua": extending("base-1.2"),
    "packs/b.lua": extending("base-1_2"),
  });
  const tab = await visit(t);
  await tab.add("editor", mod(""));
  await restore(tab, backup, /Added 5 scripts.*editor is editor-2 here/);
  await restore(tab, backup, /^Added 0 scripts, 0 scores and 0 replays\.$/);
  for (const [link, shown] of [
    ["#pack=a", /Dotted Plus/],
    ["#pack=b", /Plain Plus/],
    ["#mod=editor-2", /visit 7/],
  ]) {
    await tab.go(link);
    await tab.start();
    await tab.shows(shown);
  }

  luaminoAt("again", "restore", await backUp(tab));
  for (const [name, text] of Object.entries(odd)) {
    assert.equal(fs.readFileSync(scratchPath(`again/${name}`), "utf8"), text);
  }
});

test("damaged settings are set aside once, and hold up no restore", async (t) => {
  const backup = fromDesktop("loud", { "settings.toml": "name = 'Ann'\n[sound]\nvolume = 110" });
  const tab = await visit(t, "#pack=retro");
  await restore(tab, backup, /settings\.toml is set aside as settings_2\.toml/);
  await tab.reload();
  await restore(tab, backup, /^Added 0 scripts, 0 scores and 0 replays\.$/);
  assert.match((await tab.files())["settings.toml"], /"Ann"/);
});

test("a backup of every version opens", async (t) => {
  for (const version of [1, 2]) {
    const file = path.join(ROOT, "tests", `backup-${version}.zip`);
    await restore(await visit(t), file, /Added 2 scripts, 1 score and 1 replay/);
  }
});

test("a backup that is refused adds nothing", async (t) => {
  const zip = (version) => {
    const files = {
      "backup.json": `{ "version": ${version} }`,
      "mods/a.lua": mod(""),
      notes: "text",
    };
    const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
    return Buffer.from(zipSync(Object.fromEntries(entries), { level: 0 }));
  };
  const flipped = (at) => zip(1).map((byte, place) => (place === at ? byte ^ 1 : byte));
  const fewer = flipped(zip(1).length - 12).map((byte, at, all) =>
    at === all.length - 14 ? 2 : byte,
  );
  const tab = await visit(t);
  for (const [name, bytes, message] of [
    ["newer", zip(3), /newer Luamino/],
    ["contents", flipped(zip(1).indexOf("text")), /contents\.zip is damaged/],
    ["name", flipped(zip(1).lastIndexOf("notes")), /name\.zip is damaged/],
    ["count", fewer, /count\.zip is damaged/],
  ]) {
    await tab.drop(`${name}.zip`, bytes);
    await tab.shows(message, "#toast");
  }
  assert.deepEqual(await tab.scripts(), ["my-classic"]);
  assert.ok(!("notes" in (await tab.files())));
});

test("a backup of over 65 MiB goes in, and comes out the same", IN_CHROMIUM, async (t) => {
  const names = Array.from({ length: 280 }, (_, number) => `replays/${number}.luamino`);
  const files = Object.fromEntries(names.map((name) => [name, randomBytes(1 << 18)]));
  const tab = await visit(t);
  await restore(tab, fromDesktop("large", files), /280 replays/);
  await tab.reload();
  const again = unzipSync(fs.readFileSync(await backUp(tab)));
  assert.ok(names.every((name) => files[name].equals(again[name])));
});

test("the folder that Safari unpacks a backup into is taken as one", IN_CHROMIUM, async (t) => {
  const files = unzipSync(fs.readFileSync(path.join(ROOT, "tests", "backup-2.zip")));
  Object.entries(files).forEach(([name, contents]) => write(`unpacked/${name}`, contents));
  const tab = await visit(t);
  const input = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: [scratchPath("unpacked")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await input.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await tab.shows(/Added 2 scripts, 1 score and 1 replay/, "#toast");
});

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { strToU8, unzipSync, zipSync } from "fflate";

import { pack, scriptParameter, showing, visit } from "./common.js";

const [MINE, THEIRS] = [showing(`"mine"`), showing(`"theirs"`)];

async function inList(tab, name) {
  await tab.openStudio();
  if (await tab.page.isHidden("dialog")) await tab.page.click("#scripts");
  await tab.click(name);
}

test("a script is still there after a reload that follows the last key at once", async (t) => {
  const tab = await visit(t);
  await tab.edit(MINE);
  await tab.type(" --x");
  await tab.reload();
  await tab.page.waitForSelector(".cm-content");
  assert.equal(await tab.source(), `${MINE} --x`);
});

test("typing in a friend's script, or resetting it, leaves the visitor's own", async (t) => {
  const tab = await visit(t);
  await tab.edit(MINE);
  await tab.go(`#${scriptParameter(THEIRS)}`);
  await tab.choose("editor");
  await tab.type(" ");
  await tab.click("Reset");
  await tab.shows(/first version/, "#toast");
  assert.equal(await tab.source(), THEIRS);
  await tab.choose("my-classic");
  assert.equal(await tab.source(), MINE);
});

test("edits to a linked script outlast a reload, and the link still gives its own text", async (t) => {
  const link = `#${scriptParameter(THEIRS)}`;
  const tab = await visit(t, link);
  await tab.reload();
  assert.deepEqual(await tab.scripts(), ["editor"]);
  await tab.edit(showing(`"edited"`));
  await tab.reload();
  await tab.start();
  await tab.shows(/edited/);

  await tab.go(link);
  await tab.start();
  await tab.shows(/theirs/);
  assert.deepEqual(await tab.scripts(), ["editor", "editor-2"]);
});

test("what two tabs write is all kept, even if neither hears of the other", async (t) => {
  for (const areDeaf of [false, true]) {
    const before = areDeaf && (() => (BroadcastChannel.prototype.postMessage = () => {}));
    const first = await visit(t, "", { before });
    await first.openStudio();
    const second = await first.secondTab();
    await second.openStudio();
    await first.page.bringToFront();
    await first.edit(MINE);
    await second.page.bringToFront();
    if (!areDeaf) await second.shows(/"mine"/, ".cm-content");
    await second.edit(THEIRS);
    await second.reload();
    await second.page.waitForSelector(".cm-content");
    assert.deepEqual((await second.versions()).slice(0, 2), [THEIRS, MINE]);
  }
});

test("there is a way back from Reset", async (t) => {
  const tab = await visit(t);
  await tab.edit(MINE);
  await tab.click("Reset");
  await tab.shows(/The default rules/, ".cm-content");
  await tab.reload();
  await tab.click("History");
  await tab.click("Go back to this");
  assert.equal(await tab.source(), MINE);
});

test("a long paste is kept whole, and one past the limit is refused aloud", async (t) => {
  const long = `${"-- a line of a long script\n".repeat(4000)}${showing(`"the end"`)}`;
  const tab = await visit(t);
  await tab.edit(long);
  await tab.shows(/the end/);
  await tab.edit("-".repeat(4 * 1024 * 1024 + 1));
  await tab.shows(/Nothing was added.*limit of 4 MiB/, "#toast");
  const file = await tab.download(() => inList(tab, "Download my-classic"));
  assert.ok(fs.readFileSync(file, "utf8") === long);
});

test("a bad file gets a message, and the game goes on with what was chosen", async (t) => {
  const tab = await visit(t, "#pack=modern&seed=1");
  await tab.start();
  const before = await tab.copyLink();
  await tab.press("Escape");
  await tab.reaches("playing");
  for (const [name, contents, message, part] of [
    ["broken.lua", "return = 1", /broken is kept, but does not load/, "#toast"],
    ["cut.luamino", "LUAMINO", /cut\.luamino/],
    ["cat.png", "", /cat\.png/],
    ["odd.zip", "PK", /odd\.zip is damaged/, "#toast"],
  ]) {
    await tab.drop(name, contents);
    await tab.shows(message, part);
    assert.equal(await tab.screen(), "playing");
  }
  assert.equal(await tab.copyLink(), before);
  assert.equal(await tab.source(), "return = 1");
});

test("a script can be made, renamed, copied, deleted, brought back and erased", async (t) => {
  const tab = await visit(t);
  await inList(tab, "New");
  await tab.page.fill("dialog input", "Modern");
  await tab.click("Create");
  await tab.shows(/called Modern already/, "dialog [role=alert]");
  await tab.page.fill("dialog input", "fresh");
  await tab.click("Create");
  await tab.click("Play");
  await tab.reaches("playing");

  await inList(tab, "Rename fresh");
  await tab.page.fill("dialog input", "riper");
  await tab.press("Enter");
  for (const action of ["Copy riper", "Copy riper", "Delete riper-2", "Delete riper-3"]) {
    await tab.click(action);
  }
  for (const action of ["Restore riper-2", "Erase riper-3", "Erase"]) await tab.click(action);
  await tab.page.waitForSelector("text=riper-3", { state: "detached" });
  await tab.reload();
  await tab.page.waitForSelector(".cm-content");
  assert.deepEqual(await tab.scripts(), ["my-classic", "riper", "riper-2"]);
  assert.match(await tab.copyLink(), /pack=riper&/);

  const zip = await tab.download(() => inList(tab, "Download riper"));
  const paths = Object.keys(unzipSync(fs.readFileSync(zip)));
  assert.deepEqual(paths, ["riper/init.lua", "riper/tests/rules.lua"]);
});

test("an opened file or zip shows in the editor and is kept, however it was saved", async (t) => {
  const tab = await visit(t);
  await tab.drop(
    "My Pack.LUA",
    Buffer.from(`\ufeff${pack("Été").replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await tab.shows(/Été/);
  await tab.shows("My Pack", "#script-name");
  assert.equal(await tab.source(), pack("Été"));

  const files = {
    "repo-main/zipped/init.lua": pack("x").replace(`"x"`, `require "name"`),
    "repo-main/zipped/name.lua": `return "Unzipped"`,
    "repo-main/zipped/.luamino/lib/init.lua": "",
    "__MACOSX/init.lua": "",
  };
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  await tab.drop("repo.zip", zipSync(Object.fromEntries(entries)));
  await tab.shows(/Unzipped/);
  await tab.go();
  await tab.shows(/Unzipped/);
  assert.deepEqual(await tab.scripts(), ["My Pack", "zipped"]);
});

test("a file in a legacy code page is refused with its line", async (t) => {
  const tab = await visit(t);
  await tab.drop("old.lua", Buffer.from(pack("\xd1\xf2\xe0\xea\xe0\xed"), "latin1"));
  await tab.shows(/old\.lua: line 2 .* save it as UTF-8/, "#toast");
  assert.deepEqual(await tab.scripts(), ["my-classic"]);
});

test("the picker names no endings, since iOS would grey out the game's own", async (t) => {
  assert.equal(await (await visit(t)).page.getAttribute("#picker", "accept"), null);
});

test("what the first release stored is carried over", async (t) => {
  const before = () => {
    if (origin === "null") return;
    localStorage["luamino-editor"] = `return function(pack) pack.name = "Old Draft" end`;
    localStorage["luamino/settings.toml"] ??=
      `version = 1\n[last]\npack = "modern"\nmods = ["editor"]`;
  };
  const tab = await visit(t, "", { before });
  await tab.shows(/Old Draft/);
  assert.match(await tab.source(), /Old Draft/);
  await tab.edit(MINE);
  await tab.go();
  assert.equal(await tab.source(), MINE);
});

test("the first release's example still plays, for a visitor who never edited it", async (t) => {
  const before = () => {
    if (origin === "null") return;
    localStorage["luamino/settings.toml"] = `version = 1\n[last]\nmods = ["editor"]`;
  };
  const tab = await visit(t, "", { before });
  await tab.start();
  assert.equal((await tab.report()).queue.length, 3);
  assert.deepEqual(await tab.scripts(), ["editor"]);
});

test("the browser is asked to keep scripts, and the visitor hears if it will not", async (t) => {
  for (const [before, message] of [
    [
      () => navigator.storage && (navigator.storage.persist = async () => false),
      /may clear your scripts/,
    ],
    [() => delete IDBFactory.prototype.open, /refuses to store your scripts/],
    [
      () => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("", "QuotaExceededError");
        };
      },
      /storage is full/,
    ],
  ]) {
    const tab = await visit(t, "", { before });
    await tab.edit(MINE);
    await tab.shows(message, "#storage");
    await tab.shows(/mine/);
    assert.equal((await tab.versions())[0], MINE);
  }
});

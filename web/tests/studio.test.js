import assert from "node:assert/strict";
import { test } from "node:test";

import { mod, pack, scriptParameter, showing, visit } from "./common.js";

const ENDLESS = mod(`pack:on("tick", function() while true do pcall(error) end end)`);
const extending = (base) =>
  `local pack = require("luamino").extend "${base}"\npack.name = pack.name .. " Plus"\nreturn pack`;

/** Holds back each check while `sessionStorage.hold` is set, until `release()` is called. */
function holdChecks() {
  const post = Worker.prototype.postMessage;
  const released = new Promise((release) => (window.release = release));
  Worker.prototype.postMessage = async function (message) {
    if (message.job === "vet" && sessionStorage.hold) await released;
    post.call(this, message);
  };
}

/** Goes to a link with the checks held back, and waits only for the page. */
async function goWithChecksHeld(tab, link) {
  await tab.page.evaluate(() => (sessionStorage.hold = "yes"));
  await tab.page.goto("about:blank");
  await tab.page.goto(tab.address + link);
  await tab.page.waitForSelector("canvas[data-screen]");
}

test("Edit the rules opens a copy of the chosen game, which keeps its mods", async (t) => {
  const tab = await visit(t, "#pack=modern&mod=sprint&set=goal=7");
  await tab.openStudio();
  await tab.shows("my-modern", "#script-name");
  await tab.shows(/No problems found. Press Play/, "#verdict");
  assert.equal(await tab.page.textContent("#storage"), "");
  await tab.click("Edit the rules");
  assert.deepEqual(await tab.scripts(), ["my-modern"]);

  await tab.page.focus(".cm-content");
  await tab.press("Control+End ArrowUp");
  await tab.page.keyboard.type(`pack.name = "Mine" `);
  await tab.shows(/Mine/);
  assert.match(await tab.copyLink(), /pack=my-modern&mod=sprint&set=goal%3D7/);

  await tab.click("Edit the rules");
  await tab.go("#pack=gems");
  await tab.openStudio();
  await tab.shows("my-gems", "#script-name");
});

test("Edit the rules comes back to a copy that has an error", async (t) => {
  const tab = await visit(t);
  await tab.edit("return = 1");
  await tab.shows(/cannot use/, "#verdict");
  await tab.click("Edit the rules");
  assert.equal(await tab.source(), "return = 1");
});

test("what a script prints shows in the page, even if it then fails to load", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod(`pack:on("lock", function(game, lock) print("<b>locked", game.width) end)`));
  await tab.click("Play");
  await tab.reaches("playing");
  await tab.press("Space");
  await tab.shows(/<b>locked\s+10/, "#printed");

  await tab.edit(mod(`print "so far"\nerror "no further"`));
  await tab.shows(/so far/, "#printed");
  assert.equal(await tab.page.textContent("#printed-text"), "so far");
});

test("Test offers to add a test to a script with none, and that passes", async (t) => {
  for (const name of ["classic", "pop"]) {
    const tab = await visit(t, `#pack=${name}`);
    await tab.openStudio();
    await tab.click("Test");
    await tab.click("Add a test");
    await tab.shows(/[12] passed, 0 failed/, "#output");
    assert.doesNotMatch(await tab.source(), /`luamino /);
  }
});

test("a long report can be enlarged", async (t) => {
  const tab = await visit(t);
  await tab.openStudio();
  await tab.click("Sim");
  await tab.click("Enlarge");
  const isWhole = (report) => report.scrollWidth <= report.clientWidth;
  await tab.shows(/20 games/, "dialog");
  assert.ok(await tab.page.$eval("dialog pre", isWhole));
});

test("History shows what changed", async (t) => {
  const tab = await visit(t);
  await tab.add("mine", mod("pack.hold = true\npack.previews = 2"));
  await tab.press("Escape");
  await tab.edit(mod("pack.hold = true\npack.previews = 5"));
  await tab.click("History");
  await tab.shows(/Now · \+1 −1\s+pack.previews = 5/, "dialog select");
  const lines = (kind) => tab.page.locator(`dialog .${kind}`).allTextContents();
  assert.deepEqual(await lines("removed"), ["- pack.previews = 2"]);
  assert.deepEqual(await lines("added"), ["+ pack.previews = 5"]);
});

test("Ctrl+S says that the script is saved, and does not save the page", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod(""));
  await tab.page.evaluate(() =>
    addEventListener("keydown", (event) => (window.isTaken = event.defaultPrevented)),
  );
  await tab.press("Control+s");
  await tab.shows(/Saved/, "#toast");
  assert.ok(await tab.page.evaluate(() => window.isTaken));
  assert.equal(await tab.source(), mod(""));
});

test("the page comes up while a script is being checked, and the check can be stopped", async (t) => {
  const tab = await visit(t, "", { before: holdChecks });
  await tab.page.evaluate(() => (sessionStorage.hold = "yes"));
  await tab.edit(ENDLESS);
  await tab.page.reload();
  await tab.click("Stop the check");
  await tab.shows(/check was stopped/, "#verdict");
  assert.equal(await tab.source(), ENDLESS);

  await tab.click("Edit the rules");
  await tab.page.reload();
  await tab.shows(/Checking my-classic/, "#checking");
  await tab.click("Stop");
  await tab.page.waitForSelector("#checking", { state: "hidden" });
  await tab.start();
});

test("a game whose check outlasts the start of the page is chosen when it ends", async (t) => {
  const tab = await visit(t, "", { before: holdChecks });
  await goWithChecksHeld(tab, `#seed=7&${scriptParameter(showing(`"worth the wait"`))}`);
  await tab.shows(/Checking editor/, "#checking");
  await tab.page.evaluate(() => window.release());
  await tab.reaches("title");
  await tab.start();
  await tab.shows(/worth the wait/);
  assert.equal((await tab.report()).setup.seed, 7);
});

test("a pack that extends another follows its name, and is checked again with it", async (t) => {
  const tab = await visit(t);
  await tab.add("base", pack("Base"));
  await tab.add("top", extending("base"));
  await tab.page.click("#scripts");
  await tab.click("Rename base");
  await tab.page.fill("dialog input", "ground");
  await tab.press("Enter");
  await tab.shows(/used in top too/, "#toast");
  await tab.click("Close");
  assert.equal(await tab.source(), extending("ground"));
  await (await visit(t, await tab.copyLink())).shows(/Base Plus/);

  await tab.page.bringToFront();
  await tab.page.click("#scripts");
  await tab.click("Delete ground");
  await tab.click("Close");
  await tab.shows(/cannot find the pack `ground`/, "#problems");
  await tab.copyLink();
  await tab.shows(/Your friend will get its error/, "#toast");
  await tab.page.click("#scripts");
  await tab.click("Restore ground");
  await tab.shows(/No problems found/, "#verdict");
});

test("an error names its file as the tab does, in the studio and in the game", async (t) => {
  const tab = await visit(t, `#${scriptParameter(mod(`error "early"`))}`);
  await tab.shows(/editor\/init\.lua:2/);
  await tab.openStudio();
  await tab.shows(/--> init\.lua:2/, "#problems");

  await tab.edit(mod(""));
  await tab.click("Add a file");
  await tab.click("Add");
  await tab.edit(`\nerror "in the test"`);
  await tab.click("Test");
  await tab.shows(/--> tests\/rules\.lua:2/, "#problems");
  assert.doesNotMatch(await tab.page.textContent("#findings"), /editor\.lua/);
});

test("the page gives no advice for the command line", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod(""));
  await tab.click("Add a file");
  await tab.click("Add");
  await tab.edit(`local test = require "luamino.test"
test.case("a", function() test.start { pack = "sprint" } end)
test.case("b", function() test.start():play "seat:5" end)`);
  await tab.click("Test");
  await tab.shows(/it is a mod[^]*sets how many/, "#problems");
  assert.doesNotMatch(await tab.page.textContent("#findings"), /--[a-z]/);
});

test("a double click makes one script, and deletes one", async (t) => {
  const tab = await visit(t);
  const twice = (name) => tab.page.getByRole("button", { name, exact: true }).dblclick();
  await tab.openStudio();
  await tab.page.click("#scripts");
  await tab.click("New");
  await tab.page.selectOption("dialog select", "pack modern");
  await twice("Create");
  await tab.shows("mine", "#script-name");
  await tab.page.click("#scripts");
  await twice("Copy mine");
  await twice("Delete mine");
  await tab.click("Close");
  assert.deepEqual(await tab.scripts(), ["mine-2", "my-classic"]);
});

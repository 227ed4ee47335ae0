import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { filesUnder } from "../tools/scripts.js";
import { ROOT } from "../tools/toolchain.js";
import { DIST, IN_CHROMIUM, PHONE, assertAccessible, mod, visit } from "./common.js";

const MANUAL = path.join(DIST, "manual");
const read = (name) => fs.readFileSync(path.join(MANUAL, name), "utf8");
const PAGES = filesUnder(MANUAL).filter((name) => name.endsWith(".html"));

/** Opens the manual beside the game, at a page of its contents. */
async function openManual(tab, title) {
  await tab.page.click("#to-manual");
  const manual = tab.page.frameLocator("#manual-frame");
  await manual.locator("main").getByRole("link", { name: title }).click();
  await manual.getByRole("heading", { name: title, level: 1 }).waitFor();
  return manual;
}

/** The first example under a heading. */
const example = (manual, id) => manual.locator(`#${id} ~ .example`).first();
const tryIt = (manual, id) => example(manual, id).getByText("Try it").click();

test("every link in the manual, and from the editor to it, leads somewhere", () => {
  const site = "https://site.invalid/base/";
  const examples = JSON.parse(read("examples.json"));
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/ (?:href|src)="(.*?)"/g)].map(([, href]) => [page, href]),
  );
  for (const name of ["search.json", "../annotations.json"]) {
    links.push(...[...read(name).matchAll(/"link":"(.*?)"/g)].map(([, it]) => ["index.html", it]));
  }
  assert.ok(links.length > 2000, `${links.length}`);

  const texts = new Map(PAGES.map((page) => [path.join(MANUAL, page), read(page)]));
  const isDead = ([page, href]) => {
    if (href.startsWith("https://")) return false;
    const [address, id] = new URL(href, `${site}manual/${page}`).href.split("#");
    if (!address.startsWith(site)) return true;
    if (address === site) return id !== undefined && !(id.replace("try=", "") in examples);
    const file = path.join(DIST, address.slice(site.length));
    return id ? !texts.get(file)?.includes(` id="${id}"`) : !fs.existsSync(file);
  };
  assert.deepEqual(links.filter(isDead), []);
});

test("every Lua example of every page for players and modders has Try it", () => {
  const pages = filesUnder(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  for (const name of pages) {
    const examples = fs.readFileSync(path.join(ROOT, "docs", name), "utf8").split("```lua\n");
    const page = name.replace(/md$/, "html");
    const buttons = PAGES.includes(page) ? read(page).split(">Try it</a>") : [""];
    assert.equal(buttons.length, examples.length, name);
  }
});

test("a newcomer follows the tutorial from the first screen, by typing", async (t) => {
  const tab = await visit(t);
  const manual = await openManual(tab, "Modding");
  await tab.click("Edit the rules");
  await tab.shows(/No problems found/, "#verdict");
  for (const id of ["change-a-shape", "change-the-score", "change-the-speed"]) {
    const code = await example(manual, id).locator("code").textContent();
    await tab.page.focus(".cm-content");
    await tab.press("Control+End ArrowUp");
    await tab.page.keyboard.insertText(`${code}\n`);
    await tab.shows(/No problems found. The game is using this pack/, "#verdict");
  }
  await tab.click("Play");
  await tab.reaches("playing");
  assert.equal((await tab.report()).speed, 3);

  const friend = await visit(t, await tab.copyLink());
  await friend.openStudio();
  await friend.click("Add a file");
  await friend.click("Add");
  await friend.edit(`local test = require "luamino.test"
test.case("the three edits", function()
  test.start({ queue = "T" }):play("drop"):expect { board = "....T.T...\\n....TTT...", speed = 3 }
  test.start({ queue = "O", board = "#####..###" }):play("drop"):expect { score = 100 }
end)`);
  await friend.click("Test");
  await friend.shows(/1 passed, 0 failed/, "#output");
});

test("with Try it, the tutorial's steps add up, and keep the reader's own edits", async (t) => {
  const tab = await visit(t);
  await tab.type("-- my note\n");
  const manual = await openManual(tab, "Modding");
  const steps = [];
  for (const block of await manual.locator(".example").all()) {
    const code = await block.locator("code").textContent();
    await block.getByText("Try it").click();
    await tab.shows(code.split("\n").at(-1), ".cm-content");
    await tab.shows(/No problems found. The game is using/, "#verdict");
    if (code.includes("luamino.test")) await tab.shows(/1 passed, 0 failed/, "#output");
    else if (!/^return /m.test(code)) steps.push(code);
  }
  await tryIt(manual, "change-a-shape");
  await tab.shows(/pieces\.T\.shape/, ".cm-content");

  const source = await tab.wholeSource();
  assert.ok(source.endsWith(`${steps.join("\n\n")}\n\nreturn pack\n-- my note\n`), source);
  assert.deepEqual(await tab.scripts(), ["my-classic", "take-the-pointer", "write-a-mod"]);
});

test("Try it opens a recipe as a script of its own, from a tab of its own too", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod("-- mine"));
  await tab.page.goto(`${tab.address}manual/recipes.html`);
  const button = tab.page.locator("#a-goal ~ .example a").nth(1);
  await tab.page.goto(await button.evaluate((link) => link.href));
  await tab.shows(/1 passed, 0 failed/, "#output");
  await tab.reload();
  assert.deepEqual(await tab.scripts(), ["a-goal", "my-classic"]);
  await tab.choose("my-classic");
  assert.equal(await tab.source(), mod("-- mine"));
});

test("a search leads to a field's row, and says when it finds nothing", async (t) => {
  const tab = await visit(t);
  const manual = await openManual(tab, "Modding");
  await manual.getByRole("searchbox").fill("<qqqq>");
  await manual.getByText("Nothing matches “<qqqq>”").waitFor();
  await manual.getByRole("searchbox").fill("lock_reset");
  await manual.getByRole("searchbox").press("Enter");
  await manual.locator("tr:target", { hasText: /^lock_reset/ }).waitFor();

  await tab.reload();
  await manual.locator("tr:target", { hasText: /^lock_reset/ }).waitFor();
  await manual.getByRole("link", { name: "Close" }).click();
  await tab.page.waitForSelector("canvas:focus");
  assert.ok(await tab.page.isHidden("#manual"));
});

test("the editor's help on an event and on a field links to the manual", async (t) => {
  const tab = await visit(t);
  const manual = tab.page.frameLocator("#manual-frame");
  await tab.edit(`pack:on("settle", print)`);
  await tab.page.locator(".cm-line .string").hover();
  await tab.shows(/last clear/, ".help");
  await tab.page.click(".help a");
  await manual.locator("tr:target", { hasText: /^settle/ }).waitFor();

  await tab.edit("pack.speed");
  await tab.press("ArrowLeft F1");
  await tab.shows(/rows a second/, ".help");
  await tab.page.click(".help a");
  await manual.locator("tr:target", { hasText: /^speed/ }).waitFor();
});

test("on a phone no page is too wide, and Try it shows the studio", IN_CHROMIUM, async (t) => {
  const tab = await visit(t, "", { device: PHONE });
  const isNarrow = () => document.documentElement.scrollWidth <= 390;
  assert.ok(await tab.page.evaluate(isNarrow));
  await tryIt(await openManual(tab, "Modding"), "change-the-speed");
  await tab.page.waitForSelector("#manual", { state: "hidden" });
  await tab.shows(/return 2 \+ level/, ".cm-content");

  for (const page of PAGES.filter((name) => !name.startsWith("source/scripts/lib/"))) {
    await tab.page.goto(`${tab.address}manual/${page}`);
    assert.ok(await tab.page.evaluate(isNarrow), page);
  }
});

test("the manual breaks none of axe's rules", async (t) => {
  const { page, address } = await visit(t);
  for (const name of ["index", "modding", "reference/game"]) {
    await page.goto(`${address}manual/${name}.html`);
    await assertAccessible(page);
  }
});

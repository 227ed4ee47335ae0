import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { bundleServiceWorker } from "../tools/bundle.js";
import { filesUnder } from "../tools/scripts.js";
import { DIST, IN_CHROMIUM, scratchPath, showing, visitor } from "./common.js";

async function installed(t, site = DIST) {
  const tab = await visitor(t, { site, installs: true });
  await tab.go();
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  return tab;
}

/** Makes a folder the site of another release, whose example shows `word`. */
async function release(folder, word) {
  fs.cpSync(DIST, folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "example.lua"), showing(`"${word}"`));
  await bundleServiceWorker(
    folder,
    filesUnder(folder).filter((it) => it !== "service-worker.js"),
  );
}

const example = (tab) => tab.page.evaluate(async () => (await fetch("example.lua")).text());
const lookForRelease = (tab) =>
  tab.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

test("after one visit the game, the editor and its tools work offline", async (t) => {
  const tab = await installed(t);
  tab.server.unplug();
  await tab.go("?pack=modern");
  await tab.edit(showing(`"Жив"`));
  await tab.shows(/Жив/);
  await tab.click("Check");
  await tab.shows(/0 errors/, "#output");
});

test("the manual is fetched only when it is read, and what was read stays offline", async (t) => {
  const tab = await installed(t);
  assert.ok(!tab.server.served.some((file) => file.startsWith(path.join(DIST, "manual"))));
  await tab.page.goto(`${tab.address}manual/modding.html`);
  tab.server.unplug();
  await tab.page.reload();
  await tab.shows(/Modding/, "h1");
  await tab.page.goto(`${tab.address}manual/recipes.html`);
  await tab.shows(/needs the network/, "body");
});

test("it can be installed as an app", IN_CHROMIUM, async (t) => {
  const { page } = await installed(t);
  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("a new release waits for a lone tab's word, and then replaces the old one whole", async (t) => {
  const site = scratchPath("releases");
  await release(site, "first");
  const tab = await installed(t, site);
  const second = await tab.secondTab();
  await tab.page.bringToFront();
  await release(site, "second");
  await lookForRelease(tab);
  await tab.click("Update");
  await tab.shows(/other tabs/, "#toast");
  assert.match(await example(tab), /first/);

  await second.page.close();
  await Promise.all([tab.page.waitForEvent("load"), tab.click("Update")]);
  await tab.page.waitForSelector("canvas[data-screen]");
  assert.match(await example(tab), /second/);
  assert.equal((await tab.page.evaluate(() => caches.keys())).length, 1);
});

test("a release that is only half on the server is not taken", async (t) => {
  const site = scratchPath("half");
  await release(site, "first");
  const tab = await installed(t, site);
  await release(site, "second");
  fs.writeFileSync(path.join(site, "example.lua"), showing(`"still the old one"`));
  const state = await tab.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((changed) => (installing.onstatechange = changed));
    return installing.state;
  });
  assert.equal(state, "redundant");
  assert.match(await example(tab), /first/);
});

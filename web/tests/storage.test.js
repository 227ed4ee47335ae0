import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { ROOT } from "../tools/toolchain.js";
import {
  COUNTER,
  IN_CHROMIUM,
  luamino,
  mod,
  scratchPath,
  scriptParameter,
  verifyNatively,
  visit,
  visitor,
} from "./common.js";

const SHORT_GAME = "#pack=modern&size=6x14";
/** From the title. */
const TO_LIBRARY = "ArrowUp ArrowRight ArrowRight ArrowRight Enter";

const replays = (files) => Object.keys(files).filter((name) => name.startsWith("replays/"));
const scores = (files) => JSON.parse(files["scores.json"]).tables[0].scores;
const pastGames = (files) =>
  Object.keys(files)
    .filter((name) => /^history\/\d/.test(name))
    .flatMap((name) => JSON.parse(files[name]).tables.flatMap(({ games }) => games));
const sample = (name) => fs.readFileSync(path.join(ROOT, "src/store/tests", name), "latin1");

function aReplay() {
  luamino("run", "modern", "--moves", "drop*3", "--record", scratchPath("a.luamino"));
  return fs.readFileSync(scratchPath("a.luamino"), "latin1");
}

/** Goes to a blank page that shares the site's storage. */
async function leaveTheGame({ page, address }) {
  const blank = { contentType: "text/html", body: `<link rel="icon" href="data:,">` };
  await page.route("**/blank", (route) => route.fulfill(blank));
  await page.goto(`${address}blank`);
}

/** Stores files as the earlier releases did, and opens the page again. */
async function storeAsBefore(tab, files, link) {
  await leaveTheGame(tab);
  await tab.page.evaluate((files) => {
    for (const [name, text] of Object.entries(files)) localStorage[`luamino/${name}`] = text;
  }, files);
  await tab.go(link);
}

/** On the results, once they take keys. */
async function giveName(tab, name) {
  await tab.shows(/Add your name/);
  await tab.lets(1500);
  await tab.press("ArrowRight");
  await tab.page.keyboard.type(name);
  await tab.press("Enter");
}

function leavesLocalStorageEmpty(tab) {
  return tab.page.waitForFunction(() => localStorage.length === 0);
}

test("a high score and its name are still there after a reload", async (t) => {
  const bars = mod(`pack.pieces = { Bar = { color = "red", shape = "######" } }
    pack:on("clear", function(game) game:finish "won" end)`);
  const tab = await visit(t, `${SHORT_GAME}&${scriptParameter(bars)}`);
  await tab.start();
  await tab.press("Space");
  await tab.finish();
  await giveName(tab, "Zoe");
  const { score } = await tab.report();
  assert.ok(score > 0);

  await tab.page.reload();
  await tab.reaches("title");
  await tab.start();
  await tab.shows(new RegExp(`Zoe[^]*${score}|${score}[^]*Zoe`));
});

test("a script's saved values outlast a reload and a rename, and go to no other", async (t) => {
  const tab = await visit(t);
  await tab.edit(COUNTER);
  await tab.shows(/visit 1/);
  await tab.reload();
  await tab.start();
  await tab.shows(/visit 2/);

  await tab.page.click("#scripts");
  await tab.click("Rename my-classic");
  await tab.page.fill("dialog input", "riper");
  await tab.press("Enter");
  await tab.reload();
  await tab.start();
  await tab.shows(/visit 3/);

  await tab.go(`#${scriptParameter(COUNTER)}`);
  await tab.start();
  await tab.shows(/visit 1/);
});

test("the last choice of game is remembered", async (t) => {
  const tab = await visit(t, "#pack=pento");
  await tab.start();
  await tab.press("Escape");
  await tab.go();
  await tab.shows(/Pento/);
});

test("all that the earlier releases stored moves to the database", async (t) => {
  const values = {
    version: 1,
    games: [{ pack: "classic", mods: ["editor"], values: { visits: 6 } }],
  };
  const old = {
    "settings.toml": sample("settings-1.toml"),
    "scores.json": sample("scores-1.json"),
  };
  for (const file of fs.readdirSync(path.join(ROOT, "tests/replays"))) {
    const bytes = fs.readFileSync(path.join(ROOT, "tests/replays", file), "latin1");
    if (file.endsWith(".luamino")) old[`replays/${file}`] = bytes;
  }
  old["settings.toml"] = old["settings.toml"].replace("fullscreen = true", "fullscreen = false");
  const tab = await visit(t);
  await tab.page.evaluate(
    (source) => (localStorage["luamino-editor"] = source),
    COUNTER.replace("game:save", "--"),
  );
  await tab.reload();
  await leaveTheGame(tab);
  await tab.page.evaluate(() => {
    localStorage.clear();
    return new Promise((gone) => (indexedDB.deleteDatabase("luamino-files").onsuccess = gone));
  });
  await storeAsBefore(tab, { ...old, "saved.json": JSON.stringify(values) });

  await leavesLocalStorageEmpty(tab);
  const { "saved.json": saved, ...rest } = await tab.stores((files) =>
    assert.match(files["saved.json"], /studio:editor/),
  );
  const isHistory = ([name]) => name.startsWith("history/");
  assert.deepEqual(Object.fromEntries(Object.entries(rest).filter((it) => !isHistory(it))), old);
  assert.deepEqual(JSON.parse(saved).games[0].values, { visits: 6 });
  await tab.go("#mod=editor");
  await tab.start();
  await tab.shows(/visit 7/);
});

test("what a tab of an earlier release stores later is added, and replaces nothing", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.start();
  await tab.finish();
  const [replay] = replays(await tab.stores((files) => assert.ok(scores(files)[0].replay)));
  await storeAsBefore(tab, {
    "scores.json": sample("scores-1.json"),
    "settings.toml": "name = 'Ann'",
    [replay]: "another",
  });

  await leavesLocalStorageEmpty(tab);
  const files = await tab.files();
  assert.equal(JSON.parse(files["scores.json"]).tables.length, 2);
  assert.match(files["settings.toml"], /"Ann"[^]*6x14/);
  assert.deepEqual(
    replays(files).map((name) => files[name] === "another"),
    [false, true],
  );
});

test("2,000 replays are kept and listed", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.page.evaluate(async (replay) => {
    const answer = (request) => new Promise((it) => (request.onsuccess = () => it(request.result)));
    const database = await answer(indexedDB.open("luamino-files"));
    const files = database.transaction("files", "readwrite").objectStore("files");
    const bytes = Uint8Array.from(replay, (byte) => byte.charCodeAt(0));
    const put = (_, number) => answer(files.put(bytes, `replays/1999_${number}.luamino`));
    await Promise.all(Array.from({ length: 1999 }, put));
    database.close();
  }, aReplay());
  await tab.reload();
  await tab.start();
  await tab.finish();

  await tab.go();
  await tab.press(TO_LIBRARY);
  await tab.page
    .locator("canvas")
    .filter({ hasText: /2000 GAMES\n/ })
    .waitFor({ timeout: 120_000 });
  assert.doesNotMatch(await tab.page.textContent("canvas"), /Unreadable/);
  await tab.press("ArrowDown ArrowDown ArrowDown Enter");
  await tab.shows(/Watch/);
  await tab.press("Enter");
  await tab.reaches("replay");
});

test("the library keeps, exports and deletes", async (t) => {
  const tab = await visit(t);
  await storeAsBefore(tab, { "replays/1999.luamino": aReplay() }, SHORT_GAME);
  await tab.start();
  await tab.finish();
  await tab.press(`Escape ${TO_LIBRARY}`);
  await tab.shows(/2 GAMES/);

  await tab.press("ArrowDown ArrowDown ArrowDown Enter ArrowDown Enter");
  await tab.shows(/Kept/);
  const exported = await tab.download(() => tab.press("ArrowRight Enter"));
  assert.equal(verifyNatively(exported).locked, 3);

  await tab.press("Escape ArrowUp Enter ArrowDown ArrowRight ArrowRight Enter");
  await tab.shows(/for good/);
  await tab.press("ArrowRight Enter");
  await tab.shows(/1 GAME/);
  await tab.go();
  await tab.stores((files) => assert.deepEqual(replays(files), ["replays/1999.luamino"]));
});

test("where the database is refused, the game says so and keeps what it can", async (t) => {
  const tab = await visit(t, SHORT_GAME, { before: () => delete IDBFactory.prototype.open });
  await tab.shows(/refuses storage/, "#storage-warning");
  await tab.click("Dismiss");
  await tab.start();
  await tab.finish();
  const before = await tab.report();
  await tab.reload();
  assert.deepEqual(await tab.report(), before);
});

test("where localStorage is refused, the database is enough", async (t) => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  const tab = await visit(t, SHORT_GAME, { before });
  await tab.start();
  await tab.finish();
  await tab.stores((files) => assert.equal(scores(files)[0].outcome, "lost"));
});

test(
  "when storage is full nothing is deleted, and the backup has what did not fit",
  IN_CHROMIUM,
  async (t) => {
    const tab = await visitor(t);
    await leaveTheGame(tab);
    const browser = await tab.page.context().newCDPSession(tab.page);
    const origin = new URL(tab.address).origin;
    await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await storeAsBefore(tab, { "replays/1999.luamino": aReplay() }, SHORT_GAME);
    await tab.click("Dismiss");
    await tab.start();
    await tab.finish();
    await tab.shows(/storage is full/, "#storage-warning");

    const backup = unzipSync(fs.readFileSync(await tab.download(() => tab.click("Back up"))));
    assert.equal(replays(backup).length, 2);
    assert.ok(backup["scores.json"]);
    assert.ok(await tab.page.evaluate(() => "luamino/replays/1999.luamino" in localStorage));
  },
);

test("lasting storage is asked for at the first score, and a refusal is told once", async (t) => {
  const before = () => {
    window.asked = 0;
    if (navigator.storage) navigator.storage.persist = async () => (window.asked++, false);
  };
  const tab = await visit(t, SHORT_GAME, { before });
  await tab.start();
  assert.equal(await tab.page.evaluate(() => window.asked), 0);
  await tab.finish();
  await tab.shows(/may clear your scores/, "#storage-warning");
  await tab.press("KeyR");
  await tab.page.waitForSelector("#storage-warning", { state: "hidden" });

  await tab.reload();
  await tab.start();
  await tab.finish();
  await tab.stores((files) => assert.equal(scores(files).length, 2));
  await tab.lets(500);
  assert.ok(await tab.page.isHidden("#storage-warning"));
});

test("a game in play is kept, with its score, when the page is closed", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.start();
  await tab.press("Space Space Space");
  // A page that closes gets no answer from the database.
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => new Promise(() => {});
  });
  await tab.go();

  const files = await tab.stores((files) => assert.equal(scores(files).length, 1));
  assert.ok(scores(files)[0].score > 0 && scores(files)[0].outcome === null);
  assert.deepEqual(replays(files), [`replays/${scores(files)[0].replay}`]);
  await leavesLocalStorageEmpty(tab);
});

test("a game is kept when the page is hidden, and only once if it goes on", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  const outcomes = (files) => scores(files).map((score) => score.outcome);
  await tab.start();
  await tab.press("Space Space Space");
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.reaches("paused");
  await tab.stores((files) => assert.deepEqual(outcomes(files), [null]));

  await tab.press("Escape");
  await tab.reaches("playing");
  await tab.finish();
  const files = await tab.stores((files) => assert.deepEqual(outcomes(files), ["lost"]));
  assert.equal(replays(files).length, 1);
});

test("the last replay can be saved after a reload", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.start();
  await tab.finish();
  const before = await tab.report();
  await tab.reload();
  assert.deepEqual(await tab.report(), before);
});

test("a reload keeps the choice that the menu has come to", async (t) => {
  const tab = await visit(t, "#pack=retro&level=3");
  await tab.press("ArrowUp Enter");
  await tab.reaches("menu");
  await tab.press("ArrowLeft Enter");
  await tab.page.waitForFunction(() => !location.hash);
  const chosen = new URLSearchParams((await tab.copyLink()).slice(1)).get("pack");
  assert.notEqual(chosen, "retro");
  await tab.reload();
  assert.match(await tab.copyLink(), new RegExp(`pack=${chosen}&`));
});

test("a score from one tab shows in another", async (t) => {
  const first = await visit(t, SHORT_GAME);
  await first.press("ArrowUp ArrowRight ArrowRight Enter");
  await first.reaches("scores");
  const second = await first.secondTab(SHORT_GAME);
  await second.start();
  await second.finish();
  await first.page.bringToFront();
  await first.shows(/Player/);
});

test("a second tab files its score under the name that the first was given", async (t) => {
  const first = await visit(t, SHORT_GAME);
  const second = await first.secondTab(SHORT_GAME);
  await first.page.bringToFront();
  await first.start();
  await first.finish();
  await giveName(first, "Zoe");

  await second.page.bringToFront();
  await second.start();
  await second.finish();
  await second.stores((files) =>
    assert.deepEqual(
      scores(files).map(({ name }) => name),
      ["Zoe", "Zoe"],
    ),
  );
});

test("the scores of two tabs are all kept, even if neither hears of the other", async (t) => {
  const before = () => {
    BroadcastChannel.prototype.postMessage = () => {};
    addEventListener("storage", (event) => event.stopImmediatePropagation());
    addEventListener("visibilitychange", (event) => event.stopPropagation(), true);
  };
  const first = await visit(t, SHORT_GAME, { before });
  for (const tab of [await first.secondTab(SHORT_GAME), first]) {
    await tab.page.bringToFront();
    await tab.start();
    await tab.finish();
  }
  await first.stores((files) =>
    assert.deepEqual(
      [scores(files).length, replays(files).length, pastGames(files).length],
      [2, 2, 2],
    ),
  );
});

test("a game after a reload is added to the day's history, which the page shows", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  for (const count of [1, 2, 3]) {
    await tab.go(SHORT_GAME);
    await tab.start();
    await tab.finish();
    await tab.stores((files) => assert.equal(pastGames(files).length, count));
  }
  await tab.go();
  await tab.press("ArrowUp ArrowRight ArrowRight Enter");
  await tab.shows(/GAMES\s+3\b/);
});

test("a game that nobody touched leaves no score and no replay", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod(`pack:on("tick", function(game) game:add_score(9) game:finish "won" end)`));
  await tab.reaches("results");
  await tab.stores((files) => assert.deepEqual(Object.keys(files), ["settings.toml"]));
});

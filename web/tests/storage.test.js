import assert from "node:assert/strict";
import { test } from "node:test";

import { mod, scriptParameter, verifyNatively, visit } from "./common.js";

const SHORT_GAME = "#pack=modern&size=6x14";

function stored(tab) {
  return tab.page.evaluate(() => Object.keys(localStorage).sort());
}

/** Leaves no room for another character. */
function fillStorage() {
  let filler = "";
  for (let size = 1 << 22; size >= 1; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}

test("a high score and its name are still there after a reload", async (t) => {
  const bars = mod(`pack.pieces = { Bar = { color = "red", shape = "######" } }
    pack:on("clear", function(game) game:finish "won" end)`);
  const tab = await visit(t, `${SHORT_GAME}&${scriptParameter(bars)}`);
  await tab.start();
  await tab.press("Space");
  await tab.finish();
  await tab.shows(/Add your name/);
  await tab.lets(500);
  await tab.press("ArrowRight");
  await tab.page.keyboard.type("Zoe");
  await tab.press("Enter");
  const { score } = await tab.report();
  assert.ok(score > 0);

  await tab.page.reload();
  await tab.reaches("title");
  await tab.start();
  await tab.shows(new RegExp(`Zoe[^]*${score}|${score}[^]*Zoe`));
});

test("a value that a script saves is there after a reload", async (t) => {
  const counter = mod(`pack:on("start", function(game)
    local visits = (game.saved.visits or 0) + 1
    game:save("visits", visits)
    game:show("Note", "visit " .. visits)
  end)`);
  const tab = await visit(t, `#${scriptParameter(counter)}`);
  await tab.start();
  await tab.shows(/visit 1/);

  await tab.page.reload();
  await tab.reaches("title");
  await tab.start();
  await tab.shows(/visit 2/);
});

test("the last choice of game is remembered", async (t) => {
  const tab = await visit(t, "#pack=pento");
  await tab.start();
  await tab.press("Escape");
  await tab.go();
  await tab.shows(/Pento/);
});

for (const [name, before, message] of [
  [
    "refused",
    () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      }),
    /refuses\s+storage/,
  ],
  ["full", fillStorage, /storage\s+is\s+full/],
]) {
  test(`where storage is ${name}, the game goes on and says so`, async (t) => {
    const tab = await visit(t, SHORT_GAME, { before });
    await tab.start();
    await Promise.all([tab.shows(message), tab.finish()]);
    assert.equal((await tab.report()).outcome, "lost");
  });
}

test("old replays make room for a score", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.page.evaluate(() =>
    localStorage.setItem("luamino/replays/1999.luamino", "x".repeat(9999)),
  );
  await tab.page.evaluate(fillStorage);
  await tab.start();
  await tab.finish();

  const keys = await stored(tab);
  assert.ok(keys.includes("luamino/scores.json") && keys.includes("filler"), keys.join());
  assert.ok(!keys.includes("luamino/replays/1999.luamino"));
});

test("replays keep to their share, and a high score's goes last", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.start();
  await tab.finish();
  const [ofHighScore] = (await stored(tab)).filter((key) => key.includes("replays/"));
  await tab.page.evaluate(() => {
    for (const year of [3001, 3002]) {
      localStorage.setItem(`luamino/replays/${year}.luamino`, "x".repeat(1 << 20));
    }
  });
  await tab.go(SHORT_GAME);
  await tab.start();
  await tab.finish();

  const keys = await stored(tab);
  assert.ok(keys.includes(ofHighScore) && keys.includes("luamino/replays/3002.luamino"));
  assert.ok(!keys.includes("luamino/replays/3001.luamino"));
});

test("the library lists, exports and deletes, and what is kept goes last of all", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.start();
  await tab.finish();
  const [replay] = (await stored(tab)).filter((key) => key.includes("replays/"));
  await tab.page.evaluate((key) => {
    localStorage["luamino/replays/1999.luamino"] = localStorage[key];
  }, replay);
  await tab.press("Escape ArrowUp ArrowRight ArrowRight ArrowRight Enter");
  await tab.shows(/2 GAMES/);

  await tab.press("ArrowDown ArrowDown ArrowDown Enter ArrowDown Enter");
  await tab.shows(/Kept/);
  const exported = await tab.download(() => tab.press("ArrowRight Enter"));
  assert.equal(verifyNatively(exported).outcome, "lost");

  await tab.press("Escape ArrowUp Enter ArrowDown ArrowRight ArrowRight Enter");
  await tab.shows(/for good/);
  await tab.press("ArrowRight Enter");
  await tab.shows(/1 GAME/);
  assert.ok(!(await stored(tab)).includes(replay));

  await tab.page.evaluate(() => {
    localStorage["luamino/replays/3001.luamino"] = "x".repeat((2 << 20) - 1);
  });
  await tab.go(SHORT_GAME);
  await tab.start();
  await tab.finish();
  const keys = await stored(tab);
  assert.ok(keys.includes("luamino/replays/1999.luamino"));
  assert.ok(!keys.includes("luamino/replays/3001.luamino"));
});

function storedScores(tab) {
  return tab.page.evaluate(() => JSON.parse(localStorage["luamino/scores.json"]).tables[0].scores);
}

test("a game in play is kept, with its score, when the page is closed", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  await tab.start();
  await tab.press("Space Space Space");
  await tab.go();

  const [score] = await storedScores(tab);
  assert.ok(score.score > 0 && score.outcome === null);
  assert.ok((await stored(tab)).includes(`luamino/replays/${score.replay}`));
});

test("a game is kept when the page is hidden, and only once if it goes on", async (t) => {
  const tab = await visit(t, SHORT_GAME);
  const outcomes = async () => (await storedScores(tab)).map((score) => score.outcome);
  await tab.start();
  await tab.press("Space Space Space");
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.reaches("paused");
  assert.deepEqual(await outcomes(), [null]);

  await tab.press("Escape");
  await tab.reaches("playing");
  await tab.finish();
  assert.deepEqual(await outcomes(), ["lost"]);
  assert.equal((await stored(tab)).filter((key) => key.includes("replays/")).length, 1);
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

test("a game that nobody touched leaves no score and no replay", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod(`pack:on("tick", function(game) game:add_score(9) game:finish "won" end)`));
  await tab.reaches("results");
  assert.deepEqual(
    (await stored(tab)).filter((key) => /scores|replays/.test(key)),
    [],
  );
});

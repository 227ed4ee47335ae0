import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, mod, visit } from "./common.js";

const isFullscreen = (tab, wanted) =>
  tab.page.waitForFunction((wanted) => Boolean(document.fullscreenElement) === wanted, wanted);

test("leaving full screen by the browser's own means pauses, and one key goes back", async (t) => {
  const tab = await visit(t);
  await tab.start();
  await tab.press("F11");
  await isFullscreen(tab, true);
  // This is all that a page sees of Esc in full screen.
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.reaches("paused");
  await tab.press("F11");
  await isFullscreen(tab, true);

  // A page that has just loaded may not take the screen.
  await tab.page.addInitScript(() => {
    Element.prototype.requestFullscreen = () => Promise.reject(new TypeError("Refused"));
  });
  await tab.reload();
  await tab.stores((files) => assert.match(files["settings.toml"], /fullscreen = false/));
});

test("after a click on a button in the header, the next key is the game's", async (t) => {
  const tab = await visit(t);
  await tab.copyLink();
  await tab.page.evaluate(() => delete window.copied);
  await tab.press("Enter");
  await tab.reaches("playing");
  assert.equal(await tab.page.evaluate(() => window.copied), undefined);
});

/** Plugs in a gamepad, or with none unplugs it. */
function setPad(tab, pad) {
  return tab.page.evaluate((pad) => {
    const gamepad = { index: 0, mapping: "standard", axes: [0, 0], buttons: [], ...pad };
    navigator.getGamepads = () => (pad ? [gamepad] : []);
    dispatchEvent(
      Object.assign(new Event(pad ? "gamepadconnected" : "gamepaddisconnected"), { gamepad }),
    );
  }, pad);
}

test("a gamepad alone starts the game and the sound, and unplugging it pauses", async (t) => {
  const before = () => {
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        window.hasSpeaker = true;
      }
    };
  };
  const tab = await visit(t, "", { before });
  await setPad(tab, { buttons: [{ pressed: true }] });
  await tab.reaches("rules");
  await setPad(tab, { buttons: [{ pressed: false }] });
  await tab.lets(300);
  await setPad(tab, { buttons: [{ pressed: true }] });
  await tab.page.waitForSelector("canvas[data-screen=playing]");
  assert.ok(await tab.page.evaluate(() => window.hasSpeaker));
  await setPad(tab, null);
  await tab.reaches("paused");
});

test("a gamepad of an unknown layout is told of, and its triggers are no stick", async (t) => {
  const tab = await visit(t, "#pack=modern&seed=1");
  await tab.start();
  const columns = async () => (await tab.report()).piece.cells.map(([x]) => x);
  const before = await columns();
  await tab.press("Escape");
  await tab.reaches("playing");
  await setPad(tab, { mapping: "", axes: [-1, 0] });
  await tab.shows(/does not know this gamepad's layout/, "#toast");
  await tab.lets(400);
  assert.deepEqual(await columns(), before);
});

test("a canvas whose context was lost is drawn again", async (t) => {
  const tab = await visit(t);
  await tab.start();
  await tab.press("Escape");
  await tab.reaches("paused");
  await tab.page.$eval("canvas", (canvas) => {
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
  });
  await tab.page.waitForFunction(() => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
    return data[2] > 0;
  });
});

test("the page, the studio and its dialogs break none of axe's rules", async (t) => {
  const tab = await visit(t);
  await assertAccessible(tab.page);
  await tab.click("Edit the rules");
  await tab.page.click("#to-manual");
  await tab.page.waitForSelector(".cell");
  await assertAccessible(tab.page);
  await tab.edit(mod("pack.previews = = 3"));
  await tab.shows(/init\.lua:2/, "#problems");
  await assertAccessible(tab.page);
  await tab.click("History");
  await tab.page.waitForSelector("dialog");
  await assertAccessible(tab.page);
  await tab.click("Close");
  await tab.page.click("#scripts");
  await assertAccessible(tab.page);
  await tab.click("New");
  await assertAccessible(tab.page);
});

test("the keyboard alone reaches every control, and goes through the editor", async (t) => {
  const tab = await visit(t);
  const focused = () =>
    tab.page.evaluate(
      () =>
        document.activeElement.id ||
        document.activeElement.ariaLabel ||
        document.activeElement.textContent,
    );
  await tab.press("Shift+Tab Enter");
  await tab.page.waitForSelector(".cm-content:focus");

  await tab.page.focus("#open");
  const stops = [];
  while (stops.at(-1) !== "findings" && stops.length < 30) {
    await tab.press("Tab");
    stops.push(await focused());
  }
  const expected =
    "save-replay,copy-link,to-studio,screen,scripts,history,reset,run,init.lua,Add a file,Lua,check,test,sheet,sim,watch,to-tutorial,findings";
  assert.equal(stops.join(), expected);

  await tab.page.focus("#scripts");
  await tab.press("Enter");
  await tab.page.waitForSelector("dialog");
  await tab.press("Escape");
  await tab.page.waitForSelector("#scripts:focus");
  assert.equal(await tab.screen(), "title");
});

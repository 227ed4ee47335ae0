import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import {
  IN_CHROMIUM,
  PHONE,
  luamino,
  mod,
  scratchPath,
  scriptParameter,
  showing,
  visit,
  write,
} from "./common.js";

/** Pieces stay where they are put. */
const STILL = scriptParameter(mod("pack.speed = 0"));

function movedBy(moves) {
  return JSON.parse(luamino("run", "modern", "--seed", "3", "--moves", moves, "--json"));
}

test("a click starts the game, and the keys steer it", async (t) => {
  const tab = await visit(t, `#pack=modern&seed=3&${STILL}`);
  assert.equal(await tab.screen(), "title");
  await tab.start();
  await tab.press("ArrowLeft ArrowLeft ArrowUp Space ArrowRight");

  const [played, expected] = [await tab.report(), movedBy("left*2 cw drop right")];
  assert.deepEqual([played.board, played.piece], [expected.board, expected.piece]);
});

test("a key that is held through the countdown is charged, and a drop in it is lost", async (t) => {
  const tab = await visit(t, `#pack=modern&seed=3&${STILL}`);
  await tab.press("Enter Space");
  await tab.page.keyboard.down("ArrowLeft");
  await tab.reaches("playing");
  await tab.lets(300);

  const [played, expected] = [await tab.report(), movedBy("left*9")];
  assert.deepEqual([played.board, played.piece], [expected.board, expected.piece]);
});

test("a mode is played by its number", async (t) => {
  const tab = await visit(t);
  await tab.press("Digit5");
  await tab.shows(/Sprint 40[^]*HOW TO PLAY[^]*40 (lines|rows)/);
});

test(
  "a phone has no keyboard hints, and no drop button in a pack with no drop",
  IN_CHROMIUM,
  async (t) => {
    const tab = await visit(t, "#pack=retro", { device: PHONE });
    assert.doesNotMatch(await tab.page.textContent("canvas"), /Enter/);
    assert.equal(await tab.page.isVisible("text=Pause"), false);
    await tab.turnOnPad();
    await tab.start();
    assert.equal(await tab.page.isVisible("[data-key=drop]"), false);
    assert.equal(await tab.page.isVisible("[data-key=cw]"), true);
  },
);

test("handling is typed, and dragged by the mouse", async (t) => {
  const tab = await visit(t);
  await tab.press("ArrowUp ArrowRight ArrowRight ArrowRight ArrowRight Enter ArrowRight Enter");
  await tab.reaches("handling");
  await tab.press("Digit8 Digit3 Enter");
  await tab.shows(/83 ms/);

  const { x, y, width, height } = await tab.page.locator("canvas").boundingBox();
  const track = y + (116 * height) / 720;
  await tab.page.mouse.move(x + width / 2, track);
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + width - 5, track + 100, { steps: 4 });
  await tab.page.mouse.up();
  await tab.shows(/333 ms[^]*DAS[^]*33 ms[^]*ARR/);
});

test("the bot plays for the pack's goal", async (t) => {
  const tab = await visit(t, "#pack=puzzle&set=puzzle=9");
  await tab.press("ArrowUp Enter");
  await tab.reaches("menu");
  const { x, y, width, height } = await tab.page.locator("canvas").boundingBox();
  await tab.page.mouse.click(x + width / 2, y + height - 48);
  await tab.shows(/You win/);
});

test("Add a pack asks for a file", async (t) => {
  const tab = await visit(t);
  const asked = tab.page.waitForEvent("filechooser");
  await tab.press("ArrowUp Enter");
  await tab.reaches("menu");
  await tab.press("ArrowDown ArrowDown ArrowDown ArrowDown Enter");
  const chooser = await asked;
  const source = `local pack = require("luamino").extend "modern" pack.name = "Picked" return pack`;
  await chooser.setFiles(write("picked.lua", source));
  await tab.shows(/Picked/);
});

test("a piece is painted in its own colour", async (t) => {
  const orange = mod(`pack.pieces = { X = { color = "#ff8000", shape = "###" } }`);
  const tab = await visit(t, `#${scriptParameter(orange)}`);
  await tab.start();
  await tab.page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isOrange = (at) =>
      data[at] > 220 && Math.abs(data[at + 1] - 128) < 25 && data[at + 2] < 40;
    return data.filter((_, at) => at % 4 === 0 && isOrange(at)).length > 300;
  });
});

test("the arrows and Space do not scroll a page that could", async (t) => {
  const tab = await visit(t, "", { device: { viewport: { width: 700, height: 600 } } });
  await tab.openStudio();
  await tab.start();
  await tab.page.evaluate(() => scrollTo(0, 0));
  await tab.press("ArrowDown ArrowDown Space");
  await tab.page.waitForTimeout(300);
  const [scrolled, height] = await tab.page.evaluate(() => [scrollY, document.body.scrollHeight]);
  assert.ok(height > 600);
  assert.equal(scrolled, 0);
});

test("a hidden tab pauses", async (t) => {
  const tab = await visit(t);
  await tab.start();
  // Headless Chromium shows every tab.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.reaches("paused");
});

test("sound plays", async (t) => {
  const listen = () => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      if (to instanceof AudioDestinationNode) {
        window.ear ??= new AnalyserNode(to.context, { fftSize: 32768 });
        connect.call(this, window.ear);
      }
      return connect.call(this, to);
    };
    window.isHeard = () => {
      const wave = new Float32Array(32768);
      window.ear?.getFloatTimeDomainData(wave);
      return wave.some((sample) => sample > 0.01);
    };
  };
  const tab = await visit(t, "", { before: listen });
  await tab.start();
  await Promise.all([
    tab.page.waitForFunction(() => window.isHeard()),
    tab.press("ArrowLeft Space"),
  ]);
});

test("a phone plays by touch, with controls for the pack's own keys", IN_CHROMIUM, async (t) => {
  const tab = await visit(t, `#pack=modern&seed=3&${STILL}`, { device: PHONE });
  await tab.turnOnPad();
  await tab.start();
  const moves = "hold left left cw drop right ccw down";
  for (const key of moves.split(" ")) await tab.page.tap(`[data-key=${key}]`);
  await tab.page.tap("text=Pause");
  await tab.reaches("paused");

  const [played, expected] = [await tab.report(), movedBy(moves)];
  assert.deepEqual([played.board, played.hold], [expected.board, expected.hold]);
  assert.equal(played.piece.facing, expected.piece.facing);
  assert.equal(await tab.page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
});

test("the touch controls follow rules that change in play", IN_CHROMIUM, async (t) => {
  const gift = mod(`pack:on("key", function(game)
      if game:held "cw" then game:change { hold = true } end
    end)
    pack:on("hold", function(game) game:change { hold = false } end)`);
  const tab = await visit(t, `#pack=retro&${scriptParameter(gift)}`, { device: PHONE });
  await tab.turnOnPad();
  await tab.start();
  assert.equal(await tab.page.isVisible("[data-key=hold]"), false);
  await tab.page.tap("[data-key=cw]");
  await tab.page.tap("[data-key=hold]");
  await tab.page.waitForSelector("[data-key=hold]", { state: "detached" });
});

test("a swipe scrolls the menu, and presses nothing", IN_CHROMIUM, async (t) => {
  const tab = await visit(t, "", { device: { ...PHONE, viewport: { width: 390, height: 560 } } });
  await tab.press("ArrowUp Enter");
  await tab.reaches("menu");
  const picture = () => tab.page.$eval("canvas", (canvas) => canvas.toDataURL());
  const before = await picture();

  const screen = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: 200, y: 300 }]);
  for (const y of [250, 200, 150]) await touch("touchMove", [{ x: 200, y }]);
  await touch("touchEnd", []);
  await tab.page.waitForTimeout(300);

  assert.ok((await picture()) !== before);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
  assert.equal(await tab.screen(), "menu");
});

test("the game plays in another page's frame", async (t) => {
  const tab = await visit(t);
  const body = `<link rel=icon href=icon.svg><iframe src="./#pack=modern" width=1100 height=720>`;
  await tab.page.route("**/blog", (route) => route.fulfill({ contentType: "text/html", body }));
  await tab.page.goto(`${tab.address}blog`);
  const frame = tab.page.frameLocator("iframe");
  await frame.locator("[data-screen=title]").click({ position: { x: 400, y: 170 } });
  await frame.locator("[data-screen=rules]").waitFor();
  await tab.press("Enter");
  await frame.locator("[data-screen=playing]").waitFor();
  await tab.press("Escape");
  await frame.locator("[data-screen=paused]").waitFor();
});

test("a desktop has no touch controls", async (t) => {
  const tab = await visit(t);
  assert.equal(await tab.page.isVisible("[data-key=left]"), false);
});

test("F12 downloads a picture", async (t) => {
  const tab = await visit(t);
  const file = await tab.download(() => tab.press("F12"));
  assert.equal(fs.readFileSync(file).toString("latin1", 1, 4), "PNG");
});

test("a dropped pack, mod or replay opens", async (t) => {
  const tab = await visit(t);
  await tab.drop(
    "mine.lua",
    `local pack = require("luamino").extend "modern"
    pack.name = "Dropped In" return pack`,
  );
  await tab.shows(/Dropped In/);

  await tab.drop("note.lua", showing(`"from a drop"`));
  await tab.shows(/Dropped In \+ note/);
  await tab.start();
  await tab.shows(/from a drop/);

  const replay = scratchPath("dropped.luamino");
  luamino("run", "pento", "--moves", "drop*3 tick*600", "--record", replay);
  await tab.drop("dropped.luamino", fs.readFileSync(replay));
  await tab.reaches("replay");
});

test("a dropped file of another kind gets an error", async (t) => {
  const tab = await visit(t);
  await tab.drop("holiday.luamino", "not a replay");
  await tab.shows(/holiday\.luamino/);
});

// A phone, worked by real touch events.

import assert from "node:assert/strict";
import { test } from "node:test";

import { IN_CHROMIUM, PHONE, mod, scriptParameter, visit } from "./common.js";

/** A block of each colour is marked on the screen, so that a test can find its cell. */
const [MAGENTA, GREEN] = ["#ff00ff", "#00ff00"];

function withBeacons(body, cells) {
  const marks = Object.entries(cells).map(
    ([color, [area, x, y]]) =>
      `game:mark("${color}", { area = "${area}", cells = { { ${x}, ${y} } }, color = "${color}" })`,
  );
  return scriptParameter(mod(`${body} pack:on("start", function(game) ${marks.join(" ")} end)`));
}

/** The middle of all the game's pixels of this colour, in the page. */
function find(tab, color) {
  return tab.page.$eval(
    "canvas",
    (canvas, color) => {
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      const wanted = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
      let [count, x, y] = [0, 0, 0];
      for (let n = 0; n < data.length / 4; n++) {
        if (wanted.some((value, channel) => data[4 * n + channel] !== value)) continue;
        [count, x, y] = [count + 1, x + (n % width), y + Math.floor(n / width)];
      }
      const box = canvas.getBoundingClientRect();
      const scale = box.width / width / count;
      return { x: box.x + x * scale, y: box.y + y * scale };
    },
    color,
  );
}

/** With `rest`, the finger waits so many milliseconds before it lifts. */
async function swipe(tab, from, to, rest = 0) {
  const screen = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [from]);
  for (const share of [0.3, 0.7, 1]) {
    const along = (axis) => from[axis] + (to[axis] - from[axis]) * share;
    await touch("touchMove", [{ x: along("x"), y: along("y") }]);
  }
  if (rest) await tab.lets(rest);
  await touch("touchEnd", []);
}

async function playing(t, link) {
  const tab = await visit(t, link, { device: PHONE });
  await tab.start();
  return tab;
}

test(
  "a finger drags a piece from the tray, and it rides above the finger",
  IN_CHROMIUM,
  async (t) => {
    const script = withBeacons(`function pack.next_piece() return "Dot" end`, {
      [MAGENTA]: ["tray", 9, 2],
      [GREEN]: ["well", 3, 4],
    });
    const tab = await playing(t, `#pack=tray&${script}`);
    assert.equal(await tab.page.isVisible("[data-key=left]"), false);
    await swipe(tab, await find(tab, MAGENTA), await find(tab, GREEN));
    await tab.shows(/PIECES\n1/);

    const { board } = await tab.report();
    assert.deepEqual(
      board.map((row) => row.indexOf("D")),
      [-1, -1, -1, 2, -1, -1, -1, -1],
    );
    assert.equal(await tab.page.evaluate(() => scrollY), 0);
  },
);

test("a finger swaps a block into a line", IN_CHROMIUM, async (t) => {
  const board = `pack:off "board" pack.speed = 0
    pack:on("start", function(game) game:push_row "rrgcrp" end)`;
  const script = withBeacons(board, { [MAGENTA]: ["well", 5, 1], [GREEN]: ["well", 3, 1] });
  const tab = await playing(t, `#pack=swap&${script}`);
  await swipe(tab, await find(tab, MAGENTA), await find(tab, GREEN));
  await tab.shows(/SCORE\n30/);

  const report = await tab.report();
  assert.deepEqual([report.board.at(-1), report.locked], ["...gcp", 2]);
});

test("a tap chooses a puzzle from the grid", IN_CHROMIUM, async (t) => {
  const tab = await playing(t, "#pack=puzzle&set=puzzle=0");
  await tab.shows(/Choose a puzzle/);
  await tab.page.tap("canvas");
  await tab.shows(/PUZZLE\n\d+\. /);
});

test("swipes reach the last card of the shelf", IN_CHROMIUM, async (t) => {
  const tab = await visit(t, "", { device: PHONE });
  for (let count = 0; count < 4; count++) await swipe(tab, { x: 200, y: 700 }, { x: 200, y: 200 });
  await tab.page.waitForTimeout(300);
  await tab.taps("Combo");
  await tab.shows(/Combo[^]*HOW TO PLAY/);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

test("gestures alone clear lines, and a reload continues the game", IN_CHROMIUM, async (t) => {
  const rules = `pack.speed = 0 pack.well.width = 6 function pack.next_piece() return "O" end`;
  const tab = await playing(t, `#pack=modern&${scriptParameter(mod(rules))}`);
  await tab.shows(/Drag to move/);
  assert.equal(await tab.page.isVisible("header"), false);
  for (const across of [-150, 150, 0, -150]) {
    if (across) await swipe(tab, { x: 190, y: 400 }, { x: 190 + across, y: 404 }, 150);
    await swipe(tab, { x: 190, y: 200 }, { x: 194, y: 500 });
    await tab.lets(600);
  }
  const before = await tab.report();
  assert.deepEqual([before.lines, before.locked], [2, 4]);

  await tab.reload();
  await tab.taps("Continue");
  await tab.reaches("playing");
  const after = await tab.report();
  assert.deepEqual([after.board, after.score, after.aids], [before.board, before.score, []]);
  await tab.page.tap("text=Undo");
  await tab.shows(/Unranked/);
});

test("a name is typed in the page's own field", IN_CHROMIUM, async (t) => {
  const tab = await visit(t, "", { device: PHONE });
  await tab.taps("Versus", "Name: Player");
  await tab.page.getByLabel("Your name").fill("Zoë");
  await tab.click("Done");
  await tab.shows(/Name: Zoë/);
  assert.equal(await tab.page.isVisible("#typing"), false);
});

test("a number is typed in the page's own field", IN_CHROMIUM, async (t) => {
  const tab = await visit(t, "", { device: PHONE });
  await tab.taps("Settings", "Volume");
  assert.equal(await tab.page.getAttribute("#typed", "inputmode"), "decimal");
  await tab.page.getByLabel("Volume").fill("35");
  await tab.click("Done");
  await tab.shows(/35%/);
  assert.equal(await tab.page.isVisible("#typing"), false);
});

test("a thumb plays the journey's first stage to three stars", IN_CHROMIUM, async (t) => {
  const tab = await visit(t, "", { device: PHONE });
  await tab.taps("Journey");
  await tab.reaches("playing");
  await tab.shows(/1-1/);
  const first = await tab.page.$eval("canvas", ({ labels, width, clientWidth }) => {
    const { x, y } = labels.find(({ text }) => text === "1-1");
    return { x: (x * clientWidth) / width, y: (y * clientWidth) / width };
  });
  await tab.lets(500);
  await tab.page.tap("canvas", { position: first });
  await tab.lets(500);
  await tab.taps("Start");
  await tab.reaches("playing");
  for (const across of [-170, 170]) {
    await swipe(tab, { x: 190, y: 400 }, { x: 190 + across, y: 404 }, 150);
    await swipe(tab, { x: 190, y: 200 }, { x: 194, y: 500 });
    await tab.lets(600);
  }
  await tab.shows(/You win[^]*★★★[^]*Next stage/);
});

test("the browser's Back goes back a screen, and leaves from the first", async (t) => {
  const tab = await visit(t, "#pack=gems");
  await tab.taps("Custom", "Modern", "High scores");
  for (const screen of ["menu", "title"]) {
    await tab.page.evaluate(() => history.back());
    await tab.reaches(screen);
  }
  await tab.page.evaluate(() => history.back());
  await tab.page.waitForURL("about:blank");
});

// The packs for the pointer, played by real touch events.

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

async function swipe(tab, from, to) {
  const screen = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [from]);
  for (const share of [0.3, 0.7, 1]) {
    const along = (axis) => from[axis] + (to[axis] - from[axis]) * share;
    await touch("touchMove", [{ x: along("x"), y: along("y") }]);
  }
  await touch("touchEnd", []);
}

async function playing(t, link) {
  const tab = await visit(t, link, { device: PHONE });
  await tab.page.tap("canvas");
  await tab.reaches("playing");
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
    assert.equal(await tab.page.isVisible("#touch"), false);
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

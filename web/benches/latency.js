// The time from a key or a touch to its frame, on a phone's screen. docs/performance.md has the
// method. After `web/build`: node web/benches/latency.js [inputs of each kind]

import { setTimeout } from "node:timers/promises";

import { PHONE, mod, scriptParameter, visit } from "../tests/common.js";

const INPUTS = Number(process.argv[2] ?? 300);
const FRAME_MILLISECONDS = 1000 / 60;
const SLOWDOWNS = [1, 4];

/** Every input moves the piece, and every fourth piece clears four rows. */
const RULES = mod(`local stack = require "luamino.stack"
function pack.next_piece() return "T" end
function pack.level() return 1 end
pack:on("settle", function(game)
  if game.pieces % 4 > 0 then return end
  stack.wipe(game)
  for row = 1, 8 do game:push_row(row <= 4 and "IJLOSTZIJL" or "IJLOSTZIJ.") end
  game:clear()
end)`);

/** Runs in the page. `latencyOf(type)` starts to time the next event of that type. */
function installProbe() {
  /** @type {((end: number) => void) | null} */
  let onFrame = null;
  // `visit` keeps stalls from the game's clock, so that it does not pause. They count here.
  const realTime = () => Performance.prototype.now.call(performance);
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    putImageData.apply(this, args);
    const tell = onFrame;
    onFrame = null;
    if (!tell) return;
    // A message is handled only once the browser has finished with this frame.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => tell(realTime());
    port2.postMessage(null);
  };
  window.latencyOf = (type) => {
    window.latency = new Promise((resolve) => {
      const listen = ({ timeStamp }) => (onFrame = (end) => resolve(end - timeStamp));
      addEventListener(type, listen, { capture: true, once: true });
    });
  };
}

/** Runs in a blank page, and paints one pixel for each input. That shows the browser's own share. */
function installBaseline() {
  document.head.innerHTML = `<meta name="viewport" content="width=device-width" />`;
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas, { width: 2 * innerWidth, height: 2 * innerHeight });
  canvas.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; touch-action: none";
  const context = canvas.getContext("2d", { alpha: false });
  const paint = () => context.putImageData(new ImageData(1, 1), 0, 0);
  for (const type of ["keydown", "pointermove", "pointerup"]) {
    addEventListener(type, () => requestAnimationFrame(paint));
  }
}

/**
 * Plays a game, and returns the latency of each key and each touch, in milliseconds.
 * @param {import("playwright-core").Page} page
 * @param {number} slowdown
 * @returns {Promise<{ key: number[], touch: number[] }>}
 */
async function play(page, slowdown) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y: 400 })) });
  const time = async (type, act) => {
    await page.evaluate((type) => window.latencyOf(type), type);
    // The wait varies, so that inputs fall at every point of a frame.
    await setTimeout(60 + Math.random() * 3 * FRAME_MILLISECONDS);
    await act();
    return page.evaluate(() => window.latency);
  };
  const press = (key) => time("keydown", () => page.keyboard.press(key));

  const times = { key: [], touch: [] };
  while (times.key.length < INPUTS) {
    await touch("touchStart", 170);
    for (const x of [230, 170]) {
      times.touch.push(await time("pointermove", () => touch("touchMove", x)));
    }
    await touch("touchEnd");
    const tap = () => Promise.all([touch("touchStart", 230), touch("touchEnd")]);
    times.touch.push(await time("pointerup", tap));
    for (const key of ["ArrowLeft", "KeyZ", "Space"]) times.key.push(await press(key));
  }
  return times;
}

/**
 * @param {number[]} milliseconds
 * @param {number} share
 * @returns {number} in frames
 */
function percentile(milliseconds, share) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  return Number((sorted[Math.ceil(share * sorted.length) - 1] / FRAME_MILLISECONDS).toFixed(2));
}

const cleanups = [];
const rows = {};
let browser;
try {
  for (const slowdown of SLOWDOWNS) {
    const tab = await visit(
      { after: (cleanup) => cleanups.push(cleanup) },
      `#pack=modern&${scriptParameter(RULES)}`,
      { device: PHONE, before: installProbe },
    );
    browser = tab.page.context().browser();
    await tab.start();
    for (const page of ["the game", "a blank page"]) {
      if (page !== "the game") {
        await tab.page.goto("about:blank");
        await tab.page.evaluate(installBaseline);
      }
      for (const [input, each] of Object.entries(await play(tab.page, slowdown))) {
        rows[`${input} in ${page}, slowed ${slowdown}×`] = {
          inputs: each.length,
          "median, in frames": percentile(each, 0.5),
          "99th percentile": percentile(each, 0.99),
        };
      }
    }
    await tab.page.close();
  }
  console.table(rows);
} finally {
  for (const cleanup of cleanups) await cleanup();
  await browser?.close();
}

import assert from "node:assert/strict";
import { test } from "node:test";

import { DIST, launch, verifyNatively, visitor, write } from "./common.js";

const OWN_PACK = `local pack = require("luamino").extend "modern"
pack.name = "Five Minutes Old"
pack.pieces.U = { color = "pink", shape = "#.#\\n###" }
return pack`;

/** A guest who has followed the link to a room, where the desktop's bot waits with its own pack. */
async function guestInARoom(t) {
  const relay = launch(t, "serve", "--listen", "127.0.0.1:0", "--site", DIST);
  const room = `${await relay.firstLine}/ours`;
  const flags = ["--bot", "--json", "--name", "<b class=planted>Bot", "--input-ticks", "8"];
  const bot = launch(t, "join", room, write("fresh.lua", OWN_PACK), ...flags);

  const tab = await visitor(t);
  // The first visit may come before the bot has opened the room.
  do {
    await tab.page.goto("about:blank");
    await tab.page.goto(room.replace("ws:", "http:"));
    await tab.page.waitForSelector("canvas:is([data-screen=name], [data-screen=error])");
  } while ((await tab.screen()) !== "name");
  await tab.press("Enter");
  await tab.shows(/Five Minutes Old/);
  return { relay, bot, tab };
}

async function getReady(tab) {
  await tab.press("r");
  await tab.shows(/PER MIN/);
}

test("a guest with only a browser fights a desktop on a pack that the desktop wrote", async (t) => {
  const { bot, tab } = await guestInARoom(t);
  await getReady(tab);
  while (!/Bot wins/.test(await tab.page.textContent("canvas"))) {
    await tab.press("Space");
    await tab.page.waitForTimeout(100);
  }
  assert.equal(JSON.parse(await bot.firstLine).outcome, "won");
  assert.equal(await tab.page.locator(".planted").count(), 0);
  assert.equal(verifyNatively(await tab.saveReplay()).outcome, "lost");
});

test("a relay that dies in mid-match is told of, and the replay is kept", async (t) => {
  const { relay, tab } = await guestInARoom(t);
  await getReady(tab);
  await tab.lets(4000);
  await tab.press("Space");
  relay.kill();
  await tab.shows(/Reconnecting/);
  await tab.page.waitForSelector("canvas[data-screen=error]", { timeout: 60_000 });
  await tab.shows(/The round so far is in the library/);
  assert.ok(verifyNatively(await tab.saveReplay()).locked >= 1);
});

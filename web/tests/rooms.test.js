// Rooms in tabs that are really hidden, frozen and reloaded.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { DIST, IN_CHROMIUM, launch, realTab, verifyNatively, visit, visitor } from "./common.js";

/** A host who has opened a room for one round on the site's own relay, and a guest called Bo. */
async function hostAndGuest(t, host) {
  const relay = launch(t, "serve", "--listen", "127.0.0.1:0", "--site", DIST);
  const site = (await relay.firstLine).replace("ws:", "http:");
  await host.page.goto(site);
  await host.reaches("title");
  await host.taps("Versus", "Online", "Open a room");
  await host.shows(/Send the link/);

  const guest = await visitor(t);
  await guest.page.goto(host.page.url());
  await guest.reaches("name");
  await guest.page.keyboard.type("Bo");
  await guest.press("Enter");
  await host.shows(/Bo/);
  return { host, guest };
}

async function startRound(...tabs) {
  for (const tab of tabs) await tab.press("r");
  for (const tab of tabs) await tab.shows(/PER MIN/);
  await tabs[0].lets(1500);
}

/** The guest tops out, and both then have a replay in which the host has won. */
async function finishRound({ host, guest }) {
  while (!/WINNER/.test(await guest.page.textContent("canvas"))) {
    await guest.press("Space");
    await setTimeout(50);
  }
  await host.shows(/WINNER/);
  const report = verifyNatively(await guest.saveReplay());
  assert.deepEqual(report.winners, [1]);
  return report;
}

test("a reload keeps the room, its host and each seat, in the lobby and in a round", async (t) => {
  const { host, guest } = await hostAndGuest(t, await visitor(t));
  for (const tab of [host, guest]) await tab.reload();
  await host.shows(/HOST\s*Player \(you\)/);
  await guest.shows(/Bo \(you\)/);
  await startRound(host, guest);
  await host.press("Space Space");
  await host.lets(500);
  for (const tab of [host, guest]) await tab.reload();
  for (const tab of [host, guest]) await tab.shows(/PER MIN/);
  await finishRound({ host, guest });
  assert.equal(verifyNatively(await host.saveReplay()).locked, 2);
});

test("a hidden tab is seen to be away, is called back, and plays on", IN_CHROMIUM, async (t) => {
  const { host, guest } = await hostAndGuest(t, await realTab(t));
  await host.press("r");
  await host.hide();
  await guest.shows(/Waiting for Player \(away\)/);
  await guest.press("r");
  await setTimeout(12_000);
  assert.match(await host.page.title(), /^Bo is ready/);
  await guest.shows(/Waiting for Player \(away\)/);

  await host.show();
  await guest.shows(/PER MIN/);
  await host.hide();
  await guest.shows(/Away/);
  await setTimeout(12_000);
  await host.show();
  await host.page.waitForFunction(() => document.title === "Luamino");
  await finishRound({ host, guest });
});

test("a frozen tab comes back to its lobby, and to its round", IN_CHROMIUM, async (t) => {
  const { host, guest } = await hostAndGuest(t, await realTab(t));
  await host.freeze(45_000);
  await guest.shows(/Not ready\s*HOST/);
  await startRound(host, guest);
  await host.freeze(15_000);
  await host.lets(3000);
  await finishRound({ host, guest });
});

test("a site on a static host finds that it is no relay, and asks for one", async (t) => {
  const relay = launch(t, "serve", "--listen", "127.0.0.1:0");
  const tab = await visitor(t);
  await tab.go();
  await tab.taps("Versus", "Online", "Open a room");
  await tab.shows(/No relay answers at this site/);
  await tab.page.keyboard.type(await relay.firstLine);
  await tab.press("Enter");
  await tab.shows(/Send the link/);
  await tab.reload();
  await tab.shows(/HOST/);
});

test("a key typed in the studio does not leave a match", async (t) => {
  const tab = await visit(t);
  await tab.openStudio();
  await tab.taps("Versus", "Play");
  await tab.reaches("match");
  await tab.type("\n-- a note");
  await tab.shows(/the next match has the new rules/);
  assert.equal(await tab.screen(), "match");
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./common.js";

test("a lost game is reviewed in a worker, and a mistake can be tried again", async (t) => {
  const tab = await visit(t, "#pack=modern&seed=1");
  await tab.start();
  await tab.finish();
  const worker = tab.page.waitForEvent("worker");
  await tab.taps("Review");
  await worker;
  await tab.shows(/costly mistakes in/);
  const text = await tab.page.textContent("canvas");
  assert.equal(text.match(/Try from here/g).length, 3);

  await tab.taps("Try from here");
  await tab.reaches("playing");
  await tab.shows(/Unranked/);
  await tab.press("Escape");
  await tab.taps("Back to review");
  await tab.reaches("review");
});

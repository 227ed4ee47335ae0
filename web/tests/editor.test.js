import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { ROOT } from "../tools/toolchain.js";
import { luamino, mod, pack, scriptParameter, showing, visit } from "./common.js";

/** The numbers of the lines that are marked, once they are these. */
async function marks(tab, expected, kind = "error") {
  await tab.page.waitForFunction(
    ([kind, expected]) => {
      const lines = [...document.querySelectorAll(".cm-line")];
      const marked = lines.flatMap((line, at) =>
        line.querySelector(`.cm-lintRange-${kind}`) ? at + 1 : [],
      );
      return marked.join() === expected;
    },
    [kind, expected.join()],
  );
}

function status(tab) {
  return tab.page.getAttribute("#verdict", "class");
}

test("an edit restarts the game with the new rules", async (t) => {
  const tab = await visit(t);
  await tab.edit(showing(`"first try"`));
  await tab.shows(/first try/);

  await tab.press("Control+End Home");
  await tab.page.keyboard.type("pack.well.width = 5 ");
  await tab.press("Control+Enter");
  await tab.page.waitForSelector("canvas:focus");
  assert.equal((await tab.report()).board[0].length, 5);
});

test("a mistake is shown with its line, until it is mended", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod("pack.hold = true\npack.previews = = 3"));
  await tab.shows(/init\.lua:3/, "#problems");
  assert.equal(await status(tab), "bad");
  await marks(tab, [3]);

  await tab.edit(showing(`"mended"`));
  await tab.shows(/mended/);
  await marks(tab, []);
});

test("the status is not green for a script that loads and would fail later", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod(`pack:on("clear", function(game, lock)\ngame:say(lock.lines .. {}) end)`));
  await tab.shows(/concatenate[^]*init\.lua:3/, "#problems");
  await marks(tab, [3]);
  assert.equal(await status(tab), "bad");
});

test("an error that only play finds is shown with its line", async (t) => {
  const tab = await visit(t);
  const body = `pack:on("start", function(game) game:save("seen", true)\nif game.saved.seen then error "again" end end)`;
  await tab.edit(mod(body));
  await tab.shows(/No problems found. The game is using/, "#verdict");
  await tab.page.click("#run");
  await tab.shows(/again[^]*init\.lua:3/, "#problems");
  await marks(tab, [3]);
});

test("a warning is shown with its line and its help, until it is mended", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod("pack.hold = true\npack.pieces.T.kicks = { { 1, 0 } }"));
  await tab.shows(/warning:[^]*init\.lua:3[^]*help:/, "#problems");
  await marks(tab, [3], "warning");

  await tab.edit(showing(`"mended"`));
  await tab.shows(/mended/);
  assert.equal(await status(tab), "good");
  await marks(tab, [], "warning");
});

test("the README's pack is taken, and played as a pack", async (t) => {
  const readme = fs.readFileSync(path.join(ROOT, "README.md"), "utf8");
  const tab = await visit(t);
  await tab.edit(readme.match(/```lua\n([^]*?)```/)[1]);
  await tab.shows(/Horseshoes/);
  await tab.shows(/No problems found. The game is using this pack/, "#verdict");
});

test("a script can have several files, and a mistake leads to its own", async (t) => {
  const tab = await visit(t);
  await tab.edit(pack("x").replace(`"x"`, `require "title"`));
  await tab.click("Add a file");
  await tab.page.fill("dialog input", "../title");
  await tab.click("Add");
  await tab.shows(/cannot be the name/, "dialog [role=alert]");
  await tab.page.fill("dialog input", "title");
  await tab.click("Add");
  await tab.edit("\nreturn = 1");
  await tab.click("init.lua");
  await tab.click("title.lua:2");
  await marks(tab, [2]);
  await tab.edit(`return "In Two Files"`);
  await tab.shows(/In Two Files/);
});

test("the editor completes, explains, searches and undoes", async (t) => {
  const tab = await visit(t);
  await tab.edit(`pack:on("lock", function(game)\n`);
  await tab.type("game:push");
  await tab.shows(/Pushes a row in from below/, ".cm-completionInfo");
  await tab.page.waitForTimeout(200);
  await tab.press("Enter");
  assert.match(await tab.source(), /game:push_row$/);

  const line = await tab.page.locator(".cm-line").first().boundingBox();
  await tab.page.mouse.move(line.x + 52, line.y + 10, { steps: 3 });
  await tab.shows(/Adds a listener/, ".help");

  await tab.press("Control+z");
  assert.doesNotMatch(await tab.source(), /push_row/);
  await tab.press("Control+f");
  await tab.page.keyboard.type("game");
  await tab.page.waitForFunction(() => document.querySelectorAll(".cm-searchMatch").length >= 1);
});

test("a bundled pack is a starting point, whose tests, check, sheet and sim run", async (t) => {
  const tab = await visit(t);
  await tab.openStudio();
  await tab.page.click("#scripts");
  await tab.click("New");
  await tab.page.selectOption("dialog select", "pack classic");
  await tab.click("Create");

  const { passed } = JSON.parse(luamino("test", "classic", "--json"));
  await tab.click("Test");
  await tab.shows(`${passed} passed, 0 failed`, "#output");
  await tab.click("Check");
  await tab.shows("0 errors, 0 warnings", "#output");
  await tab.click("Sim");
  await tab.shows(/mine: 20 games[^]*lines at once/, "#output");
  await tab.click("Sheet");
  await tab.page.waitForFunction(() => document.querySelector("dialog canvas")?.width > 300);
  await tab.click("Close");

  await tab.click("tests/rules.lua");
  await tab.edit(
    `local test = require "luamino.test"\ntest.case("rich", function()\ntest.start():expect { score = 5 }\nend)`,
  );
  await tab.click("Test");
  await tab.shows(/1 failed[^]*FAIL {2}rich/, "#output");
  await marks(tab, [3]);
});

test("the bot is watched on the script, and thinks in a worker", async (t) => {
  const countLetters = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message instanceof Uint8Array) window.letters = (window.letters ?? 0) + 1;
      post.call(this, message);
    };
  };
  const tab = await visit(t, "", { before: countLetters });
  await tab.edit(
    mod(`pack.well.width = 4 pack:on("clear", function(game) game:show("Note", "cleared") end)`),
  );
  await tab.click("Watch the bot");
  await tab.shows(/The bot plays/);
  await tab.shows(/cleared/);
  assert.ok((await tab.page.evaluate(() => window.letters)) > 0);
});

test("a tool that would run for long can be stopped", async (t) => {
  const tab = await visit(t);
  await tab.edit(mod(`pack:on("lock", function() for _ = 1, 1e7 do end end)`));
  await tab.click("Sim");
  await tab.click("Stop");
  assert.equal(await tab.page.textContent("#output"), "");
});

test("a runaway script is stopped in a worker, and the game never has it", async (t) => {
  const LIMIT = /past its (budget|limit of \d+ billion units)/;
  const RUNAWAYS = [
    ["a loop while loading", "while true do end", LIMIT],
    ["a loop in play", `pack:on("tick", function() while true do end end)`, LIMIT],
    ["a loop that catches", "while true do pcall(function() while true do end end) end", LIMIT],
    ["a loop of errors", "while true do pcall(error) end", LIMIT],
    ["a slow pattern", `string.find(("a"):rep(60), ("a*"):rep(30) .. "b")`, LIMIT],
    ["a hoard", `local all = {} for i = 1, 99 do all[i] = ("x"):rep(1000):rep(4000) end`, /memory/],
    ["recursion", "local function f() return 1 + f() end f()", /stack overflow|units of work/],
    [
      "recursion through C",
      `local function f() string.gsub("x", ".", f) end f()`,
      /stack overflow/,
    ],
    ["deep nesting", `local _ = ${"(".repeat(999)}1${")".repeat(999)}`, /overflow|deep|levels/],
  ];
  const tab = await visit(t, "", { realClock: true });
  for (const [index, [name, body, error]] of RUNAWAYS.entries()) {
    await t.test(name, async () => {
      await tab.edit(mod(body));
      await tab.shows(error, "#problems");
      if (error === LIMIT) await tab.shows(/cannot use this/, "#verdict");
      await tab.edit(showing(`"alive ${index}"`));
      await tab.shows(new RegExp(`alive ${index}`));
      await tab.shows(/using this mod/, "#verdict");
    });
  }
});

test("a runaway script in a link is not run on the page's thread, then or later", async (t) => {
  const endless = mod(`pack:on("tick", function() while true do end end)`);
  const tab = await visit(t, `#${scriptParameter(endless)}`);
  await tab.shows(/never ends: the editor shows where/);
  await tab.go();
  await tab.choose("editor");
  await tab.shows(/past its budget[^]*init\.lua:2/, "#problems");
});

test("a script that is slow at every tick leaves the page answering", async (t) => {
  const tab = await visit(t, "", { realClock: true });
  await tab.edit(mod(`pack:on("tick", function() for _ = 1, 1e7 do end end)`));
  await tab.shows(/using this mod/, "#verdict");
  await tab.edit(showing(`"quick"`));
  await tab.shows(/quick/);
});

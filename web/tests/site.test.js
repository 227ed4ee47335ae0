import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { ROOT } from "../tools/toolchain.js";
import {
  DESKTOP,
  DIST,
  IN_CHROMIUM,
  mod,
  scratchPath,
  showing,
  visit,
  visitor,
  write,
} from "./common.js";

function build(args, env = process.env) {
  const script = path.join(ROOT, "web", "tools", "build.js");
  const out = ["--out", scratchPath("site")];
  return spawnSync(process.execPath, [script, ...out, ...args], { encoding: "utf8", env });
}

function assertFails(result, message) {
  assert.match(result.stderr, message);
  assert.equal(result.status, 1);
}

test("under 1,250 kB gzipped is fetched to start playing", async (t) => {
  const tab = await visit(t);
  await tab.start();
  await tab.finish();
  const sizes = [...new Set(tab.server.served)].map((it) => gzipSync(fs.readFileSync(it)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${Math.ceil(total / 1000)} kB`);
  assert.ok(total < 1_250_000, `${total} bytes`);
});

test("the editor, the manual, and letters beyond ASCII, are fetched once they are wanted", async (t) => {
  const tab = await visit(t);
  const has = (pattern) => tab.server.served.some((file) => pattern.test(file));
  await tab.start();
  assert.ok(!has(/studio-|\.ttf|dist.manual/));

  const ink = async (letter) => {
    await tab.edit(mod(`pack.name = "${letter.repeat(6)}" pack.speed = 0`));
    await tab.shows(letter.repeat(6));
    await tab.page.waitForTimeout(1000);
    return tab.page.$eval("canvas", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width / 4, 100);
      return data.join();
    });
  };
  assert.ok((await ink("Ж")) !== (await ink("Ф")), "both are drawn as boxes");
  assert.ok(has(/studio-/) && has(/inter\.ttf/));
});

test("an author's packs and mods are added", async (t) => {
  write("own pack/name.lua", `return "Home Made"`);
  const pack = write(
    "own pack/init.lua",
    `local pack = require("luamino").extend "classic"
    pack.name = require "name"
    return pack`,
  );
  const utf16 = Buffer.from(`\ufeff${showing(`"à moi"`)}`, "utf16le");
  const result = build([path.dirname(pack), write("note.lua", utf16)]);
  assert.equal(result.status, 0, result.stderr);

  const tab = await visit(t, "#pack=own+pack&mod=note", { site: scratchPath("site") });
  await tab.shows(/Home Made/);
  await tab.start();
  await tab.shows(/à moi/);
});

test("a script that does not load stops the build, with its line", () => {
  assertFails(build([write("pack.lua", `\nreturn = 1`)]), /pack\.lua:2/);
  assertFails(build([write("mod.lua", mod(`\nerror "broken"`))]), /broken[^]*mod\.lua:3/);
});

test("bad arguments are refused before anything is compiled", () => {
  assertFails(build(["nowhere.lua"]), /nowhere\.lua is neither/);
  assertFails(build([write("a/twin.lua", ""), write("b/Twin.lua", "")]), /the same name/);
  assertFails(
    build(["--out", path.dirname(write("papers/thesis.txt", ""))]),
    /holds something else/,
  );
  assertFails(build(["--frobnicate"]), /--frobnicate/);
});

test("the build names every missing tool, and how to get it", () => {
  const result = build([], { PATH: scratchPath("empty"), WASI_SYSROOT: scratchPath("empty") });
  for (const tool of ["Rust", "Clang", "llvm-ar", "wasi-libc", "wasm-bindgen"]) {
    assertFails(result, new RegExp(`error: ${tool} .*\n  = help: `));
  }
});

test("progress shows while the game downloads", IN_CHROMIUM, async (t) => {
  const { page, address } = await visitor(t);
  const network = await page.context().newCDPSession(page);
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: 1_000_000,
    uploadThroughput: -1,
  });
  await page.goto(address);
  await page.waitForFunction(() => {
    const bar = document.querySelector("progress");
    return bar.checkVisibility() && bar.position > 0.1 && bar.position < 0.9;
  });
});

test("a browser that cannot run the game says why", async (t) => {
  await t.test("with no WebAssembly", async (t) => {
    const tab = await visitor(t);
    await tab.page.addInitScript(() => delete window.WebAssembly);
    await tab.page.goto(tab.address);
    await tab.shows(/cannot run Luamino/, "#cover");
  });
  await t.test("with no JavaScript", IN_CHROMIUM, async (t) => {
    const tab = await visitor(t, { device: { ...DESKTOP, javaScriptEnabled: false } });
    await tab.page.goto(tab.address);
    assert.match(await tab.page.innerText("#cover"), /needs JavaScript/);
  });
  await t.test("with no server", async (t) => {
    const tab = await visitor(t);
    await tab.page.goto(pathToFileURL(path.join(DIST, "index.html")).href);
    await tab.shows(/from a web server/, "#cover");
  });
  await t.test("with a file missing", async (t) => {
    const tab = await visitor(t);
    await tab.page.route("**/*.packed", (route) => route.fulfill({ status: 404 }));
    await tab.page.goto(tab.address);
    await tab.shows(/luamino_bg\.packed: the server answered 404/, "#cover");
  });
});

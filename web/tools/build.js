// `web/build [--out FOLDER] [PACK…]`

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { checkNames, filesUnder, readScript, sortScripts } from "./scripts.js";
import { Failure, ROOT, TARGET, Toolchain, WORK, exitOnFailure } from "./toolchain.js";

const USAGE = `Writes the game as a static site.

Usage: web/build [--out FOLDER] [PACK…]

  PACK          A pack or a mod to add: a .lua file, or a folder with an init.lua
  --out FOLDER  Where to write the site [default: web/dist]`;

const BINDINGS = path.join(WORK, "bindings");
const MODULE = "luamino_bg.wasm";
const MANIFEST = "luamino.json";

function readArguments() {
  try {
    return parseArgs({
      options: { out: { type: "string" }, help: { type: "boolean", short: "h" } },
      allowPositionals: true,
    });
  } catch (error) {
    throw new Failure(/** @type {Error} */ (error).message, "see `web/build --help`");
  }
}

/**
 * Only an earlier site is ever written over.
 * @param {string} folder
 */
function checkReplaceable(folder) {
  if (!fs.existsSync(folder) || fs.existsSync(path.join(folder, MANIFEST))) return;
  if (!fs.statSync(folder).isDirectory() || fs.readdirSync(folder).length > 0) {
    throw new Failure(`${folder} holds something else`, "give --out a new or empty folder");
  }
}

function compile() {
  const tools = new Toolchain();
  tools.cargo("rustc", ["--crate-type", "cdylib"]);
  const compiled = path.join(WORK, TARGET, "release", "luamino.wasm");
  const flags = ["--target", "web", "--remove-name-section", "--remove-producers-section"];
  tools.run("wasm-bindgen", [...flags, "--out-dir", BINDINGS, compiled]);
  fs.writeFileSync(path.join(BINDINGS, "package.json"), `{ "type": "module" }\n`);
}

/** @returns {Promise<typeof import("../site/js/luamino.js")>} */
async function loadGame() {
  const game = await import(pathToFileURL(path.join(BINDINGS, "luamino.js")).href);
  game.initSync({ module: fs.readFileSync(path.join(BINDINGS, MODULE)) });
  return game;
}

/**
 * @param {string} folder
 * @param {Map<string, Buffer>} scripts by their paths, such as `packs/mine.lua`
 */
function writeSite(folder, scripts) {
  fs.cpSync(path.join(ROOT, "web", "site"), folder, { recursive: true });
  for (const name of ["luamino.js", MODULE]) {
    fs.copyFileSync(path.join(BINDINGS, name), path.join(folder, "js", name));
  }
  /** @type {import("../site/js/load.js").Manifest} */
  const manifest = {
    moduleBytes: fs.statSync(path.join(BINDINGS, MODULE)).size,
    scripts: Object.fromEntries(
      [...scripts].map(([name, bytes]) => [name, bytes.toString("base64")]),
    ),
  };
  fs.writeFileSync(path.join(folder, MANIFEST), JSON.stringify(manifest));
}

/** @param {string} folder */
function gzippedBytes(folder) {
  const size = (/** @type {string} */ name) =>
    gzipSync(fs.readFileSync(path.join(folder, name))).length;
  return filesUnder(folder).reduce((total, name) => total + size(name), 0);
}

await exitOnFailure(async () => {
  const { values, positionals } = readArguments();
  if (values.help) return console.log(USAGE);
  const folder = path.resolve(values.out ?? path.join(ROOT, "web", "dist"));
  checkReplaceable(folder);
  const scripts = positionals.map(readScript);
  checkNames(scripts);

  compile();
  writeSite(folder, sortScripts(scripts, await loadGame()));
  console.log(`Wrote ${folder}: ${Math.ceil(gzippedBytes(folder) / 1000)} kB gzipped`);
});

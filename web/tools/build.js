// `web/build [--out FOLDER] [PACK…]`

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { bundledTests, checkNames, filesUnder, readScript, sortScripts } from "./scripts.js";
import { Failure, ROOT, TARGET, Toolchain, WORK, exitOnFailure } from "./toolchain.js";

const USAGE = `Writes the game as a static site.

Usage: web/build [--out FOLDER] [PACK…]

  PACK          A pack or a mod to add: a .lua file, or a folder with an init.lua
  --out FOLDER  Where to write the site [default: web/dist]`;

const SITE = path.join(ROOT, "web", "site");
const BINDINGS = path.join(WORK, "bindings");
const WASM_OPT = path.join(ROOT, "web", "node_modules", "binaryen", "bin", "wasm-opt");
const MODULE = "luamino_bg.wasm";
/** The module as the page fetches it: in xz, which is smaller than what most hosts would send. */
const PACKED_MODULE = "luamino_bg.packed";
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

/** @param {string} file */
function modified(file) {
  return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Compiles the game and its bindings, and returns the folder of the fonts. */
function compile() {
  const tools = new Toolchain();
  tools.installPackages();
  const fonts = tools.compileLibrary();
  const compiled = path.join(WORK, TARGET, "release", "luamino.wasm");
  // The bindings take a quarter of a minute, so they are made only when an input is newer.
  const lastWritten = path.join(BINDINGS, "package.json");
  const inputs = [compiled, WASM_OPT, fileURLToPath(import.meta.url)];
  if (inputs.every((input) => modified(input) < modified(lastWritten))) return fonts;
  fs.rmSync(lastWritten, { force: true });
  const flags = ["--target", "web", "--remove-producers-section"];
  tools.run("wasm-bindgen", [...flags, "--out-dir", BINDINGS, compiled]);
  // Functions of like names are alike, and compress better side by side.
  const module = path.join(BINDINGS, MODULE);
  tools.run(process.execPath, [
    WASM_OPT,
    "-O1",
    "--reorder-functions-by-name",
    "--strip-debug",
    module,
    "-o",
    module,
  ]);
  tools.run("xz", ["--keep", "--force", "--check=crc32", "--lzma2=preset=6e,pb=0", module]);
  fs.writeFileSync(lastWritten, `{ "type": "module" }\n`);
  return fonts;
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
 * @param {string} fonts their folder
 */
async function writeSite(folder, scripts, fonts) {
  // These need the packages, which a first build has only just installed.
  const { annotations } = await import("./annotations.js");
  const { readManual } = await import("./manual/pages.js");
  const { writeManual } = await import("./manual/write.js");
  const { bundlePage, bundleServiceWorker } = await import("./bundle.js");
  /** @type {(from: string, to: string) => void} */
  const copy = (from, to) => fs.cpSync(from, path.join(folder, to));
  const isServedAsWritten = (/** @type {string} */ file) =>
    !file.endsWith(".js") || file === "js/boot.js";

  filesUnder(SITE)
    .filter(isServedAsWritten)
    .forEach((file) => copy(path.join(SITE, file), file));
  const packed = fs.readFileSync(path.join(BINDINGS, `${MODULE}.xz`));
  fs.writeFileSync(path.join(folder, "js", PACKED_MODULE), packed);
  ["inter.ttf", "hack.ttf"].forEach((name) => copy(path.join(fonts, name), `fonts/${name}`));
  const manual = readManual();
  writeManual(path.join(folder, "manual"), manual);
  fs.writeFileSync(path.join(folder, "annotations.json"), JSON.stringify(annotations(manual)));
  fs.writeFileSync(path.join(folder, "bundled-tests.json"), JSON.stringify(bundledTests()));
  await bundlePage(folder, path.join(BINDINGS, "luamino.js"));
  /** @type {import("../site/js/site.js").Manifest} */
  const manifest = {
    moduleBytes: packed.length,
    scripts: Object.fromEntries(
      [...scripts].map(([name, bytes]) => [name, bytes.toString("base64")]),
    ),
  };
  fs.writeFileSync(path.join(folder, MANIFEST), JSON.stringify(manifest));
  await bundleServiceWorker(folder, filesUnder(folder));
  // Only other pages that import `js/luamino.js` fetch this, so it is not kept for offline play.
  copy(path.join(BINDINGS, MODULE), `js/${MODULE}`);
}

/**
 * It takes the place of an earlier site's files, and leaves whatever else is beside those.
 * @param {string} site
 * @param {string} folder
 */
function publish(site, folder) {
  for (const own of ["js", "manual"]) {
    fs.rmSync(path.join(folder, own), { recursive: true, force: true });
  }
  fs.cpSync(site, folder, { recursive: true });
}

/** @param {string} folder */
function gzippedBytes(folder) {
  const size = (/** @type {string} */ name) =>
    gzipSync(fs.readFileSync(path.join(folder, name))).length;
  const fetched = filesUnder(folder).filter(
    (name) => !name.endsWith(MODULE) && !name.startsWith("manual/"),
  );
  return fetched.reduce((total, name) => total + size(name), 0);
}

await exitOnFailure(async () => {
  const { values, positionals } = readArguments();
  if (values.help) return console.log(USAGE);
  const folder = path.resolve(values.out ?? path.join(ROOT, "web", "dist"));
  checkReplaceable(folder);
  const scripts = positionals.map(readScript);
  checkNames(scripts);

  const [fonts, site] = [compile(), path.join(WORK, "site")];
  fs.rmSync(site, { recursive: true, force: true });
  await writeSite(site, sortScripts(scripts, await loadGame()), fonts);
  publish(site, folder);
  console.log(
    `Wrote ${folder}: ${Math.ceil(gzippedBytes(site) / 1000)} kB gzipped, and the manual`,
  );
});

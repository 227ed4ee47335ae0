// The author's own packs and mods, and the bundled ones' tests.

import fs from "node:fs";
import path from "node:path";

import { Failure, ROOT } from "./toolchain.js";

/**
 * @typedef {object} Script
 * @property {string} given its path, as it was typed
 * @property {string} name what the menu and links call it
 * @property {[string, Buffer][]} files by their paths inside `packs/` or `mods/`
 */

const LUA_ENDING = /\.lua$/i;

/**
 * The paths of the files in a folder, at any depth. Hidden files and links are left out.
 * @param {string} folder
 * @returns {string[]}
 */
export function filesUnder(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith(".")) return [];
    if (!entry.isDirectory()) return entry.isFile() ? [entry.name] : [];
    return filesUnder(path.join(folder, entry.name)).map((name) => `${entry.name}/${name}`);
  });
}

/**
 * @param {string} given
 * @returns {Script}
 */
export function readScript(given) {
  const full = path.resolve(given);
  const isFile = (/** @type {string} */ file) => fs.existsSync(file) && fs.statSync(file).isFile();
  const folder = path.basename(full) === "init.lua" ? path.dirname(full) : full;

  if (isFile(path.join(folder, "init.lua"))) {
    const name = path.basename(folder);
    const inside = filesUnder(folder).filter((file) => LUA_ENDING.test(file));
    return { given, name, files: inside.map((file) => [`${name}/${file}`, read(folder, file)]) };
  }
  if (isFile(full) && LUA_ENDING.test(full)) {
    const name = path.basename(full).replace(LUA_ENDING, "");
    return { given, name, files: [[`${name}.lua`, read(full)]] };
  }
  throw new Failure(
    `${given} is neither a .lua file nor a folder with an init.lua`,
    "give paths; the bundled packs and mods are always on the site",
  );
}

/** @param {string[]} parts */
function read(...parts) {
  try {
    return fs.readFileSync(path.join(...parts));
  } catch (error) {
    throw new Failure(/** @type {Error} */ (error).message);
  }
}

/**
 * Runs each script in the game, to learn whether it is a pack or a mod and that it loads.
 * @param {Script[]} scripts
 * @param {typeof import("../site/js/luamino.js")} game
 * @returns {Map<string, Buffer>} every file, by a path such as `packs/mine.lua`
 */
export function sortScripts(scripts, game) {
  const library = new game.Scripts();
  for (const [file, bytes] of scripts.flatMap((script) => script.files)) {
    library.add(`packs/${file}`, bytes);
  }

  const sorted = new Map();
  for (const script of scripts) {
    script.files.forEach(([file, bytes]) => library.add(`mods/${file}`, bytes));
    try {
      const folder = library.folderFor(script.name);
      script.files.forEach(([file, bytes]) => sorted.set(`${folder}/${file}`, bytes));
      console.log(`Added ${script.given} as ${folder}/${script.name}`);
    } catch (error) {
      throw new Failure(`${script.given} does not load\n\n${/** @type {Error} */ (error).message}`);
    }
  }
  return sorted;
}

/** @param {Script[]} scripts */
export function checkNames(scripts) {
  const taken = new Map([["editor", "the mod in a `script=` link"]]);
  for (const { name, given } of scripts) {
    const other = taken.get(name.toLowerCase());
    if (other) throw new Failure(`${given} has the same name as ${other}`, "rename it");
    taken.set(name.toLowerCase(), given);
  }
}

/** By paths such as `packs/tests/modern.lua`. */
export function bundledTests() {
  const folder = path.join(ROOT, "scripts");
  const tests = filesUnder(folder).filter((file) => file.includes("/tests/"));
  return Object.fromEntries(tests.map((file) => [file, read(folder, file).toString()]));
}

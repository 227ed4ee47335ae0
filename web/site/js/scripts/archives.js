// Zip files: a script of several files, and the backup of everything.

import { strToU8, unzipSync, zipSync } from "fflate";

import { Files } from "../luamino.js";
import { download, toast } from "../page.js";
import { START, scriptOf } from "./library.js";

/** @typedef {import("./files.js").Tree} Tree */

const MOST_UNPACKED_BYTES = 256 << 20;

/**
 * @param {string} name
 * @param {Uint8Array} zip
 * @returns {Tree}
 */
export function unzip(name, zip) {
  let bytes = 0;
  const filter = (/** @type {import("fflate").UnzipFileInfo} */ file) =>
    (bytes += file.originalSize) <= MOST_UNPACKED_BYTES;
  let files;
  try {
    files = Object.entries(unzipSync(zip, { filter }));
  } catch (error) {
    throw new Error(`the file ${name} is damaged: ${/** @type {Error} */ (error).message}`);
  }
  if (bytes > MOST_UNPACKED_BYTES) throw new Error(`the file ${name} unpacks to over 256 MiB`);
  return files.map(([path, contents]) => [path.replaceAll("\\", "/"), contents]);
}

/** @param {import("./library.js").Script} script */
export function downloadScript({ name, files }) {
  const entries = Object.entries(files);
  if (entries.length === 1) return download(`${name}.lua`, files[START]);
  const inFolder = entries.map(([path, source]) => [`${name}/${path}`, strToU8(source)]);
  download(`${name}.zip`, zipSync(Object.fromEntries(inFolder)));
}

/** @param {import("../main.js").Parts} parts */
export function backUp({ game, library }) {
  const files = game.send((shell) => shell.backUp(JSON.stringify(library.list().map(scriptOf))));
  const zip = zipSync(Object.fromEntries(files.paths().map((it) => [it, files.contents(it)])));
  files.free();
  download(`luamino-backup-${new Date().toISOString().slice(0, 10)}.zip`, zip);
}

/** @param {Tree} tree */
export function isBackup(tree) {
  return tree.some(([path]) => /(^|\/)backup\.json$/.test(path));
}

/**
 * @param {import("../main.js").Parts} parts
 * @param {Tree} tree
 */
export async function restore({ game, library, stage }, tree) {
  const files = new Files();
  tree.forEach(([path, contents]) => files.add(path, contents));
  const backup = files.intoBackup();
  /** @type {import("./library.js").Script[]} */
  const scripts = JSON.parse(backup.scripts());
  const added = scripts.flatMap((script) => {
    const { name, isNew } = library.adopt(script);
    return isNew ? [[script.name, name]] : [];
  });
  library.keeper.askToKeep();
  await stage.vetAll();
  toast(game.send((shell) => shell.restore(backup, JSON.stringify(added))));
}

// Backs up all that the visitor has, and restores a backup. `src/store/backup/` has the rules.

import { Restorer, checkBackupSize, filesForBackup, nameInBackup } from "../luamino.js";
import { download, toast } from "../page.js";
import { scriptOf } from "../scripts/library.js";
import { zip } from "../scripts/archives.js";
import { numbered } from "./database.js";

/** @typedef {import("../main.js").Parts} Parts */
/** @typedef {import("../scripts/files.js").Entry} Entry */
/** @typedef {import("../scripts/library.js").Script} Script */

/**
 * A script of a backup. `src/script/sources/import.rs` describes the fields.
 * @typedef {object} Imported
 * @property {Script} script
 * @property {string} name
 * @property {string} start
 * @property {string[]} sources
 * @property {string[]} bases
 * @property {Script} whole
 */

/** How many files are stored before more are unpacked, and between two progress reports. */
const BATCH = 100;

/**
 * @param {Parts} parts
 * @returns {AsyncGenerator<[string, Uint8Array]>}
 */
async function* allFiles({ files, host, library }) {
  const made = filesForBackup(host, JSON.stringify(library.list().map(scriptOf)));
  const madeNames = made.paths();
  for (const name of madeNames) yield [name, made.contents(name)];
  made.free();

  let [count, bytes] = [madeNames.length, 0];
  for (const name of files.names()) {
    let entry = nameInBackup(name);
    if (madeNames.includes(entry)) {
      if (!entry.includes("/")) continue;
      // This file came from a backup and did not load, and a script has since taken its name.
      entry = await numbered(entry, (other) => madeNames.includes(other) || files.has(other));
    }
    const contents = await files.load(name);
    if (!contents) continue;
    checkBackupSize(++count, (bytes += contents.length));
    if (count % BATCH === 0) toast(`Making the backup: ${count} files…`);
    yield [entry, contents];
  }
}

/** @param {Parts} parts */
export async function backUp(parts) {
  toast("Making the backup…");
  const name = `luamino-backup-${new Date().toISOString().slice(0, 10)}.zip`;
  download(name, await zip(allFiles(parts)));
  toast(`Your backup is ${name}, among your downloads.`);
}

/**
 * Adds a backup's scripts to the library. One whose base is renamed gets a copy of that base.
 * @param {Parts} parts
 * @param {Restorer} restorer
 * @param {Imported[]} scripts
 */
function addScripts({ library }, restorer, scripts) {
  // If two scripts want one name, it goes to the one that had it and that the desktop would find.
  const rank = (/** @type {Imported} */ it) =>
    2 * +(it.name !== it.script.name) + +it.start.endsWith("/init.lua");
  scripts.sort((a, b) => rank(a) - rank(b));

  /** @type {Map<string, boolean>} by role, and name in lower case */
  const keepsName = new Map();
  const wanted = new Set();
  for (const { script, name } of scripts) {
    const [key, lowercase] = [`${script.role} ${name.toLowerCase()}`, script.name.toLowerCase()];
    const keeps =
      name === script.name && !wanted.has(lowercase) && library.nameFor(script) === name;
    keepsName.set(key, keepsName.get(key) ?? keeps);
    wanted.add(lowercase);
  }

  for (const { script, whole, bases, start, name: old_name } of scripts) {
    const isDisplaced = (/** @type {string} */ base) =>
      base !== old_name.toLowerCase() && keepsName.get(`${script.role} ${base}`) === false;
    const { id, name, isNew } = library.adopt(bases.some(isDisplaced) ? whole : script);
    const adopted = { role: script.role, start, old_name, name, id, is_new: isNew };
    restorer.addScript(JSON.stringify(adopted));
  }
}

/**
 * @param {Parts} parts
 * @param {Entry[]} entries each known to be whole
 */
export async function restore(parts, entries) {
  const { files, game, host, library, stage, workers } = parts;
  const restorer = new Restorer(
    host,
    entries.map(({ name }) => name),
  );
  restorer.checkManifest(await entries[restorer.manifest()].read());
  /** @type {[name: string, place: number][]} */
  const places = JSON.parse(restorer.files());
  toast("Restoring the backup…");

  /** @type {import("../scripts/files.js").Tree} */
  const sources = [];
  for (const [name, place] of places) {
    if (/^(packs|mods)\/.*\.lua$/i.test(name)) sources.push([name, await entries[place].read()]);
  }
  const { scripts, problems } = await workers.run("scriptsInBackup", sources);
  addScripts(parts, restorer, scripts);
  library.store.requestPersistence();
  await stage.vetAll();

  // The settings and scores come first and then the newest replays, in case not all will fit.
  const inStudio = new Set(scripts.flatMap(({ sources }) => sources));
  const others = places.filter(([name]) => !inStudio.has(name)).reverse();
  others.sort(([a], [b]) => +a.includes("/") - +b.includes("/"));
  let added = 0;
  for (const [name, place] of others) {
    const contents = await entries[place].read();
    await files.retry(() => restorer.addFile(name, contents));
    if (++added % BATCH > 0) continue;
    toast(`Restoring the backup: ${added} of ${others.length} files…`);
    await files.settle();
    if (files.failure) break;
  }
  const report = restorer.finish(stage.scripts());
  await files.settle();
  game.send((shell) => shell.backupRestored());

  if (files.failure) {
    const cause = files.failure.name === "QuotaExceededError" ? "is full" : "has failed";
    throw new Error(
      `this browser's storage ${cause}, so not all of the backup is restored. Keep it`,
    );
  }
  const unopened = problems.map((problem) => `A script is kept for backups only: ${problem}.`);
  toast([report.replaceAll("\n", " "), ...unopened.slice(0, 3)].join(" "));
}

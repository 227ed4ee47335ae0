// Files that the visitor opens or drops: scripts, their folders, replays and backups.

import { Files, checkBackupSize } from "../luamino.js";
import { attempt, element, focusGame, onClick, toast } from "../page.js";
import { ENTRY_FILE } from "./library.js";
import { isPlayable } from "./stage.js";

/** @typedef {import("../main.js").Parts} Parts */
/** @typedef {[path: string, contents: Uint8Array][]} Tree */
/** @typedef {{ name: string, read: () => Promise<Uint8Array> }} Entry a file in a zip or a folder */

/** No pack or replay that the game accepts is larger. */
const MAX_FILE_BYTES = 65 << 20;
const MAX_ENTRIES = 100_000;

const isLua = (/** @type {string} */ name) => /\.lua$/i.test(name);
const isManifest = (/** @type {string} */ name) => /(^|\/)backup\.json$/.test(name);

/** @param {File} file */
async function readWhole(file) {
  const contents = await file.arrayBuffer().catch(() => null);
  if (!contents) throw new Error(`cannot read ${file.name}`);
  return new Uint8Array(contents);
}

/** @param {File} file */
function read(file) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`the file ${file.name} is past the limit of 65 MiB`);
  return readWhole(file);
}

/**
 * Lists a folder's files at any depth. Hidden files are included only in a backup.
 * @param {FileSystemDirectoryEntry} root
 */
async function listFolder(root) {
  /** @type {Entry[]} */
  const files = [];
  /** @type {FileSystemEntry[]} */
  const entries = [root];
  let [isBackup, bytes] = [false, 0];
  for (const entry of entries) {
    if (entries.length > MAX_ENTRIES) throw new Error(`the folder ${root.name} has too many files`);
    if (entry.name.startsWith(".") && !isBackup) continue;
    if (entry.isDirectory) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      for (let more; (more = await new Promise(reader.readEntries.bind(reader))).length > 0;) {
        entries.push(...more);
      }
      isBackup ||= entries.some(({ name }) => isManifest(name));
    } else if (isBackup || isLua(entry.name)) {
      const handle = /** @type {FileSystemFileEntry} */ (entry);
      /** @type {File} */
      const file = await new Promise(handle.file.bind(handle));
      files.push({ name: entry.fullPath.slice(1), read: () => readWhole(file) });
      checkBackupSize(files.length, (bytes += file.size));
    }
  }
  return files;
}

/**
 * Finds the scripts in a tree: each folder with an `init.lua`, or else each top-level file.
 * @param {Tree} tree
 * @param {string} name for a folder that has none
 * @returns {import("./library.js").Script[]}
 */
function scriptsIn(tree, name) {
  const sources = tree.filter(([path]) => isLua(path) && !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const depth = (/** @type {string} */ path) => path.split("/").length;
  const top = sources.reduce((least, [path]) => Math.min(least, depth(path)), Infinity);
  const starts = sources.filter(
    ([path]) => depth(path) === top && `/${path}`.endsWith(`/${ENTRY_FILE}`),
  );
  const kept = starts.length > 0 ? top - 2 : top - 1;

  const files = new Files();
  for (const [path, contents] of sources) {
    const inside = kept < 0 ? `${name}/${path}` : path.split("/").slice(kept).join("/");
    files.add(`packs/${inside}`, contents);
  }
  const scripts = JSON.parse(files.scripts());
  files.free();
  if (scripts.length === 0) throw new Error(`there is no Lua file in ${name}`);
  return scripts;
}

/**
 * Stores scripts, shows the last in the editor, and offers it to the game if it is playable.
 * @param {Parts} parts
 * @param {import("./library.js").Script[]} scripts
 */
async function openScripts({ game, library, stage, panel }, scripts) {
  const { id, name } = scripts.map((script) => library.adopt(script))[scripts.length - 1];
  library.store.requestPersistence();
  const [verdict] = await Promise.all([stage.vet(id), panel.open(id)]);
  if (isPlayable(verdict)) game.send((shell) => shell.choose(verdict.choice));
  else toast(`The script ${name} is kept, but does not load: ${verdict.problems[0].message}`);
  await stage.vetAll();
}

/**
 * Restores a zip or a folder as a backup, or else opens the scripts in it.
 * @param {Parts} parts
 * @param {Entry[]} entries
 * @param {string} name of the zip or the folder
 */
async function openEntries(parts, entries, name) {
  if (entries.some((entry) => isManifest(entry.name))) {
    return (await import("../storage/backup.js")).restore(parts, entries);
  }
  /** @type {Tree} */
  const tree = [];
  let bytes = 0;
  for (const entry of entries.filter((entry) => isLua(entry.name))) {
    const contents = await entry.read();
    if ((bytes += contents.length) > MAX_FILE_BYTES)
      throw new Error(`the Lua files in ${name} are past the limit of 65 MiB`);
    tree.push([entry.name, contents]);
  }
  return openScripts(parts, scriptsIn(tree, name));
}

/**
 * @param {Parts} parts
 * @param {File[]} files
 */
async function openFiles(parts, files) {
  const [first] = files;
  if (!first) return;
  focusGame();
  if (files.every(({ name }) => isLua(name))) {
    /** @type {Tree} */
    const tree = await Promise.all(files.map(async (file) => [file.name, await read(file)]));
    return openScripts(parts, scriptsIn(tree, "untitled"));
  }
  if (files.some(({ name }) => isManifest(name)))
    throw new Error("that is part of a backup: drop its whole folder on the page");
  if (files.length > 1) throw new Error("only Lua files can be opened together");

  if (/\.zip$/i.test(first.name)) {
    const entries = await (await import("./archives.js")).unzip(first);
    return openEntries(parts, entries, first.name.slice(0, -".zip".length));
  }
  const contents = await read(first);
  parts.game.send((shell) => shell.open(first.name, contents));
}

/**
 * @param {Parts} parts
 * @param {DataTransfer} dropped
 */
async function openDropped(parts, dropped) {
  const entry = dropped.items[0]?.webkitGetAsEntry();
  if (!entry?.isDirectory) return openFiles(parts, [...dropped.files]);
  const entries = await listFolder(/** @type {FileSystemDirectoryEntry} */ (entry));
  return openEntries(parts, entries, entry.name);
}

/** @param {Parts} parts */
function connectDrops(parts) {
  const hint = element("drop-hint", HTMLElement);
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");

  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) hint.hidden = true;
  });
  const drop = (/** @type {DragEvent} */ event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // The editor would paste the file into whatever script it has.
    event.stopPropagation();
    hint.hidden = true;
    attempt(() => openDropped(parts, /** @type {DataTransfer} */ (event.dataTransfer)));
  };
  addEventListener("drop", drop, { capture: true });
}

/** @param {Parts} parts */
export function connectFiles(parts) {
  connectDrops(parts);

  const picker = element("picker", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    attempt(() => openFiles(parts, files));
  });
  const saveReplay = () => parts.game.send((shell) => shell.exportReplay());
  onClick("save-replay", () => parts.files.retry(saveReplay));
}

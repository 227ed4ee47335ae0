// Files that the visitor opens or drops: scripts, their folders, replays and backups.

import { Files } from "../luamino.js";
import { attempt, element, focusGame, onClick, toast } from "../page.js";
import { START } from "./library.js";
import { isPlayable } from "./stage.js";

/** @typedef {import("../main.js").Parts} Parts */
/** @typedef {[path: string, contents: Uint8Array][]} Tree */

/** No pack or replay that the game accepts is larger. */
const LARGEST_FILE = 65 << 20;
const MOST_ENTRIES = 10_000;

const isLua = (/** @type {string} */ name) => /\.lua$/i.test(name);

/** @param {File} file */
async function read(file) {
  if (file.size > LARGEST_FILE)
    throw new Error(`the file ${file.name} is past the limit of 65 MiB`);
  const contents = await file.arrayBuffer().catch(() => null);
  if (!contents) throw new Error(`cannot read ${file.name}`);
  return new Uint8Array(contents);
}

/**
 * Its Lua files, at any depth.
 * @param {FileSystemDirectoryEntry} root
 */
async function readFolder(root) {
  /** @type {Tree} */
  const tree = [];
  /** @type {FileSystemEntry[]} */
  const entries = [root];
  for (const entry of entries) {
    if (entries.length > MOST_ENTRIES)
      throw new Error(`the folder ${root.name} has too many files`);
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      for (let more; (more = await new Promise(reader.readEntries.bind(reader))).length > 0;) {
        entries.push(...more);
      }
    } else if (isLua(entry.name)) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      tree.push([entry.fullPath.slice(1), await read(await new Promise(file.file.bind(file)))]);
    }
  }
  return tree;
}

/**
 * An `init.lua` makes a script of its folder. With none, each file at the top is one.
 * @param {Tree} tree
 * @param {string} name for a folder that has none
 * @returns {import("./library.js").Script[]}
 */
function scriptsIn(tree, name) {
  const sources = tree.filter(([path]) => isLua(path) && !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const depth = (/** @type {string} */ path) => path.split("/").length;
  const top = sources.reduce((least, [path]) => Math.min(least, depth(path)), Infinity);
  const starts = sources.filter(
    ([path]) => depth(path) === top && `/${path}`.endsWith(`/${START}`),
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
 * Keeps them, shows the last in the editor, and has the game offer it if it can be played.
 * @param {Parts} parts
 * @param {import("./library.js").Script[]} scripts
 */
async function openScripts({ game, library, stage, panel }, scripts) {
  const { id, name } = scripts.map((script) => library.adopt(script))[scripts.length - 1];
  library.keeper.askToKeep();
  const verdict = await stage.vet(id);
  if (isPlayable(verdict)) game.send((shell) => shell.offer(verdict.choice));
  else toast(`The script ${name} is kept, but does not load: ${verdict.problems[0].message}`);
  await panel.open(id);
  await stage.vetAll();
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
  if (files.length > 1) throw new Error("only Lua files can be opened together");

  const contents = await read(first);
  if (!/\.zip$/i.test(first.name)) return parts.game.send((it) => it.open(first.name, contents));
  const { isBackup, restore, unzip } = await import("./archives.js");
  const tree = unzip(first.name, contents);
  if (isBackup(tree)) return restore(parts, tree);
  return openScripts(parts, scriptsIn(tree, first.name.slice(0, -".zip".length)));
}

/**
 * @param {Parts} parts
 * @param {DataTransfer} dropped
 */
async function openDropped(parts, dropped) {
  const entry = dropped.items[0]?.webkitGetAsEntry();
  if (!entry?.isDirectory) return openFiles(parts, [...dropped.files]);
  const tree = await readFolder(/** @type {FileSystemDirectoryEntry} */ (entry));
  return openScripts(parts, scriptsIn(tree, entry.name));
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
  onClick("save-replay", () => parts.game.send((shell) => shell.downloadReplay()));
}

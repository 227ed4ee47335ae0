// The scripts that editing starts from: a copy of the chosen game, or an example from the manual.

import { ENTRY_FILE, TESTS_FILE, isSame } from "../scripts/library.js";

/** @typedef {import("../main.js").Parts} Parts */
/** @typedef {import("../scripts/library.js").Script} Script */
/** @typedef {{ id: string, path: string, line?: number }} Place */

/**
 * A whole script, or else a step of the tutorial: `lines` for the reader's copy of `pack`.
 * @typedef {Script | { pack: string, lines: string }} Example
 */

/** It ends a pack's file, but for comments. */
const LAST_LINE = /^return pack\b(?=(\s|--.*$)*(?![^]))/m;

/** @param {import("../scripts/library.js").Entry[]} entries */
const newestFirst = (entries) => entries.sort((a, b) => b.version.time - a.version.time);

/**
 * @param {Parts} parts
 * @param {string} pack one of the site's
 * @returns {Script}
 */
function copyOf({ site }, pack) {
  /** @type {Script} */
  const { name, role, files } = JSON.parse(site.script(pack, false));
  // With a revision, the scores from before an edit would be ranked with those after it.
  files[ENTRY_FILE] = files[ENTRY_FILE].replace(/^ *revision = \d+,\n/m, "");
  return { name: `my-${[...name].slice(0, 50).join("").trim()}`, role, files, copyOf: pack };
}

/**
 * Returns the id of the visitor's own script in the chosen game, or else of a copy of its pack.
 * @param {Parts} parts
 */
export function chosenRules(parts) {
  const { game, library } = parts;
  const choice = game.ask((shell) => shell.choice());
  const [own] = newestFirst(library.namedIn(choice));
  if (own) return own.heading.id;

  const copy = copyOf(parts, new URLSearchParams(choice).get("pack") ?? "");
  // The game never took a copy that has an error, so that is still the one being worked on.
  const earlier = newestFirst(library.list()).find(
    ({ heading: { copyOf, vetted }, version }) =>
      copyOf === copy.copyOf &&
      (!vetted?.loads || vetted.runsAway || isSame(version.files, copy.files)),
  );
  return earlier?.heading.id ?? library.add(copy);
}

/**
 * Adds lines to the end of the reader's copy of a pack, unless it has them.
 * @param {Parts} parts
 * @param {{ pack: string, lines: string }} step
 * @returns {Place}
 */
function addStep(parts, { pack, lines }) {
  const { library, panel } = parts;
  const copies = newestFirst(library.list()).filter(
    ({ heading, version }) => heading.copyOf === pack && LAST_LINE.test(version.files[ENTRY_FILE]),
  );
  const copy = copies.find(({ heading }) => heading.id === panel.shownId) ?? copies[0];
  const id = copy?.heading.id ?? library.add(copyOf(parts, pack));

  const { files } = library.get(id).version;
  const old = files[ENTRY_FILE];
  const source = old.includes(lines) ? old : old.replace(LAST_LINE, (last) => `${lines}\n${last}`);
  library.replace(id, { ...files, [ENTRY_FILE]: source });
  const line = source.slice(0, source.indexOf(lines) + lines.length - 1).split("\n").length;
  return { id, path: ENTRY_FILE, line };
}

/**
 * Puts an example among the visitor's scripts. It only ever adds: lines, a file or a script.
 * @param {Parts} parts
 * @param {Example} example
 * @returns {Place}
 */
export function addExample(parts, example) {
  if ("lines" in example) return addStep(parts, example);
  const { library } = parts;
  const known = newestFirst(library.list()).find(({ version: { files } }) =>
    Object.entries(example.files).every(([path, text]) => (files[path] ?? text) === text),
  );
  const id = known?.heading.id ?? library.add(example);
  library.replace(id, { ...library.get(id).version.files, ...example.files });
  return { id, path: TESTS_FILE in example.files ? TESTS_FILE : ENTRY_FILE };
}

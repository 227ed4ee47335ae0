// What differs between two versions of a script.

import { structuredPatch } from "diff";

/** @typedef {import("../scripts/database.js").Files} Files */
/** @typedef {{ kind: "heading" | "added" | "removed" | "same", text: string }} Line */

/** A file with more changed lines than this is shown as replaced, which is quick to work out. */
const MAX_EDITS = 500;
const KINDS = /** @type {Record<string, Line["kind"]>} */ ({ "+": "added", "-": "removed" });

/**
 * @param {string} path
 * @param {string} before
 * @param {string} after
 * @returns {Line[]}
 */
function changesIn(path, before, after) {
  // Lines added at the end do not change the line before them.
  const [old, now] = [before, after].map((text) => text.replace(/[^\n]$/, "$&\n"));
  const options = { context: 2, maxEditLength: MAX_EDITS };
  const all = (/** @type {string} */ sign, /** @type {string} */ text) =>
    (text.match(/.*\n/g) ?? []).map((line) => sign + line.slice(0, -1));
  const hunks = structuredPatch("", "", old, now, "", "", options)?.hunks ?? [
    { newStart: 1, lines: [...all("-", old), ...all("+", now)] },
  ];
  return hunks.flatMap(({ newStart, lines }) => [
    { kind: "heading", text: `${path}, line ${newStart}` },
    ...lines.map((text) => ({
      kind: KINDS[text[0]] ?? "same",
      text: `${text[0]} ${text.slice(1)}`,
    })),
  ]);
}

/**
 * @param {Files} before
 * @param {Files} after
 */
export function changes(before, after) {
  const paths = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  return paths
    .filter((path) => before[path] !== after[path])
    .flatMap((path) => changesIn(path, before[path] ?? "", after[path] ?? ""));
}

/**
 * Returns the counts of lines added and removed, and the first of them.
 * @param {Line[]} lines
 */
export function summary(lines) {
  const [added, removed] = ["added", "removed"].map((kind) =>
    lines.filter((it) => it.kind === kind),
  );
  const first = [...added, ...removed].map(({ text }) => text.slice(1).trim()).find(Boolean) ?? "";
  return `+${added.length} −${removed.length}  ${first.slice(0, 40)}`;
}

// Finds the pictures in Lua source, and the edit that flips one of their cells.

import { TOKEN } from "./reader.js";

/** @typedef {{ from: number, text: string }} Row */
/**
 * A string of one picture, or of several side by side as `luamino.facings` takes them.
 * @typedef {object} Drawing
 * @property {number} from
 * @property {number} to
 * @property {boolean} isLong whether it is in long brackets, with each row on a line of its own
 * @property {Row[][]} pictures
 */

/** What comes before a string that is a picture, whatever its marks. */
const LEAD = /(^| )(shape|picture|sprite|board|forbidden) =$/;
const SHEET_LEAD = /(^| )facings( \()?$/;
const MAX_COLUMNS = 16;
const MAX_ROWS = 32;

/**
 * @param {string} text
 * @param {number} start its place in the source
 * @returns {Row[]}
 */
const words = (text, start) =>
  [...text.matchAll(/\S+/g)].map((it) => ({ from: start + it.index, text: it[0] }));

/**
 * @param {string} token
 * @param {number} from
 * @param {string} lead the two tokens before it
 * @returns {Drawing | undefined}
 */
function read(token, from, lead) {
  const [, open, , long] = token.match(/^(\[(=*)\[)([^]*)\]\2\]$/) ?? [];
  const quoted = token.match(/^(["'])((?:\\n|[^\\])*)\1$/)?.[2];
  const body = long ?? quoted?.replaceAll("\\n", " \n");
  if (body === undefined || body === "swept" || /[\ud800-\udfff]/.test(body)) return;
  const start = from + (open?.length ?? 1);
  const lines = [...body.matchAll(/.+/g)].map((it) => words(it[0], start + it.index));
  const isSheet = SHEET_LEAD.test(lead);
  const rows = lines.filter((line) => line.length > 0);
  const count = isSheet ? rows.shift()?.length : 1;
  const isPlain = rows.length > 1 && /^[.#\s]+$/.test(body) && body.includes("#");
  if (rows.length === 0 || rows.length > MAX_ROWS || !(isSheet || isPlain || LEAD.test(lead)))
    return;

  const fits = (/** @type {Row} */ row) => row.text.length <= MAX_COLUMNS;
  if (!rows.every((line) => line.length === count && line.every(fits))) return;
  const pictures = rows[0].map((_, at) => rows.map((line) => line[at]));
  return { from, to: from + token.length, isLong: long !== undefined, pictures };
}

/** @param {string} source */
export function findDrawings(source) {
  const drawings = [];
  let [second, last] = ["", ""];
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token.startsWith("--")) continue;
    const isString = /^(["']|\[=*\[)/.test(token);
    const drawing = isString && read(token, index, `${second} ${last}`);
    if (drawing) drawings.push(drawing);
    [second, last] = [last, isString ? "string" : token];
  }
  return drawings;
}

/** @param {Row[]} picture */
export const widthOf = (picture) => Math.max(...picture.map(({ text }) => text.length));

/**
 * Returns the change that empties a cell, or fills it with the picture's commonest mark.
 * @param {Row[]} picture
 * @param {number} x from the left, from 0
 * @param {number} y from the top, from 0
 */
export function flip(picture, x, y) {
  const { from, text } = picture[y];
  const marks = picture.flatMap((row) => [...row.text]).filter((it) => it !== ".");
  const count = (/** @type {string} */ mark) => marks.filter((it) => it === mark).length;
  const mark = [...new Set(marks)].sort((a, b) => count(b) - count(a))[0] ?? "#";
  if (x >= text.length)
    return { from: from + text.length, insert: mark.padStart(x + 1 - text.length, ".") };
  return { from: from + x, to: from + x + 1, insert: text[x] === "." ? mark : "." };
}

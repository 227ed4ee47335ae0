// Draws a grid beside each picture in the editor, in which a click flips a cell.

import { StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

import { make } from "../page.js";
import { findDrawings, flip, widthOf } from "./pictures.js";
import { MAX_READ, TOKEN } from "./reader.js";

/** @typedef {import("./pictures.js").Drawing} Drawing */
/** @typedef {import("@codemirror/state").EditorState} EditorState */

/** In characters: the narrowest editor's width, and a cell's. */
const [ROOM, CELL] = [40, 2.6];

class Grid extends WidgetType {
  /**
   * @param {Drawing} drawing
   * @param {number | undefined} gap the characters from its line's end to it, if it is beside its rows
   */
  constructor({ pictures }, gap) {
    super();
    this.pictures = pictures;
    this.gap = gap;
    this.key = JSON.stringify([gap, pictures.map((rows) => rows.map(({ text }) => text))]);
  }

  /** @param {Grid} other */
  eq(other) {
    return other.key === this.key;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const grids = this.pictures.map((picture, index) => {
      const width = widthOf(picture);
      const cells = picture.flatMap(({ text }, y) =>
        [...text.padEnd(width, ".")].map((mark, x) =>
          make("span", {
            className: mark === "." ? "cell" : "cell filled",
            onclick: () => flipCell(view, view.posAtDOM(holder), index, x, y),
          }),
        ),
      );
      const grid = make("span", { className: "grid" }, ...cells);
      grid.style.setProperty("--columns", `${width}`);
      return grid;
    });
    const all = make("span", { className: "grids", title: "Click a cell to flip it" }, ...grids);
    // The text is the picture's accessible form. A press must not move the cursor or the focus.
    const holder = make("span", { ariaHidden: "true", onmousedown: () => false }, all);
    holder.className = this.gap === undefined ? "after" : "beside";
    if (this.gap !== undefined) all.style.left = `${this.gap}ch`;
    return holder;
  }
}

/**
 * Puts a grid level with its rows where there is room, and else after its string.
 * @param {Drawing} drawing
 * @param {import("@codemirror/state").Text} doc
 */
function decoration(drawing, doc) {
  const { pictures, isLong, to } = drawing;
  const lines = pictures[0].map((row) => doc.lineAt(row.from));
  const textWidth = Math.max(...lines.map((line) => line.length)) + 2;
  const gridWidth = pictures.reduce((sum, it) => sum + (widthOf(it) + 0.5) * CELL, 0);
  const isBeside = isLong && lines[0].to < to && textWidth + gridWidth <= ROOM;
  const widget = new Grid(drawing, isBeside ? textWidth - lines[0].length : undefined);
  return Decoration.widget({ widget, side: 1 }).range(isBeside ? lines[0].to : to);
}

/** @param {EditorState} state */
const drawingsIn = (state) => findDrawings(state.sliceDoc(0, MAX_READ));

/** @type {StateField<Drawing[]>} */
const drawings = StateField.define({
  create: drawingsIn,
  update: (old, { docChanged, state }) => (docChanged ? drawingsIn(state) : old),
});

/**
 * @param {EditorState} state
 * @param {number} position
 */
const drawingAt = (state, position) =>
  state.field(drawings).find(({ from, to }) => from < position && position <= to);

/**
 * @param {EditorView} view
 * @param {number} position of the grid
 * @param {number} index which picture of its string
 * @param {number} x
 * @param {number} y
 */
function flipCell(view, position, index, x, y) {
  const picture = drawingAt(view.state, position)?.pictures[index];
  if (picture) view.dispatch({ changes: flip(picture, x, y), userEvent: "input.flip" });
}

/**
 * Starts a new row, for Enter: under the others in long brackets, or after a `\n` in quotes.
 * @param {EditorView} view
 */
export function newRow(view) {
  const { state } = view;
  const { from, to } = state.selection.main;
  const start = Math.max(0, from - MAX_READ);
  const token = [...state.sliceDoc(start, from).matchAll(TOKEN)].at(-1);
  const [, level] = token?.[0].match(/^\[(=*)\[/) ?? [];
  const drawing = drawingAt(state, from);
  const insert = (/** @type {string} */ before, after = "", end = to) => {
    const changes = { from, to: end, insert: before + after };
    const selection = { anchor: from + before.length };
    view.dispatch({ changes, selection, scrollIntoView: true, userEvent: "input" });
    return true;
  };
  if (drawing && !drawing.isLong && to < drawing.to) return insert("\\n");
  if (!token || level === undefined || token[0].endsWith(`]${level}]`)) return false;

  const line = state.doc.lineAt(from);
  const indentOf = (/** @type {string} */ text) => text.match(/^[ \t]*/)?.[0] ?? "";
  const indent = indentOf(line.text);
  if (start + token.index < line.from) {
    const spaces = indentOf(state.sliceDoc(to, line.to)).length;
    return insert(`\n${indent}`, "", to + spaces);
  }
  const next = line.to < state.doc.length ? state.doc.lineAt(line.to + 1).text : "";
  if (state.sliceDoc(to, line.to).startsWith("]")) return insert(`\n${indent}  `, `\n${indent}`);
  return insert(`\n${/^\s+[^\]\s]/.test(next) ? indentOf(next) : `${indent}  `}`);
}

export const grids = [
  drawings,
  EditorView.decorations.compute([drawings], (state) =>
    Decoration.set(state.field(drawings).map((it) => decoration(it, state.doc))),
  ),
];

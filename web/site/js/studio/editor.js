// The text of one file, in CodeMirror. Each file keeps its own undo and its own cursor.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import * as language from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, drawSelection, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { assistance } from "./assistance.js";
import { grids, newRow } from "./grids.js";

/**
 * @typedef {object} EditorCallbacks
 * @property {(text: string) => boolean} allows whether the file may have this text
 * @property {(text: string, cut: number) => void} changed with how many characters were taken out
 * @property {() => void} play
 */

/** Marks a change that the visitor did not type here. */
const FROM_OUTSIDE = Annotation.define();
const CLASSES = /** @type {const} */ (["comment", "keyword", "string", "number"]);
const COLORS = language.HighlightStyle.define(CLASSES.map((it) => ({ tag: tags[it], class: it })));

/**
 * @param {EditorCallbacks} callbacks
 * @param {import("./types.js").Types} types
 */
function extensions(callbacks, types) {
  const isTyped = (/** @type {import("@codemirror/state").Transaction} */ it) =>
    it.docChanged && !it.annotation(FROM_OUTSIDE);
  const play = { key: "Mod-Enter", run: () => (callbacks.play(), true) };
  return [
    [lineNumbers(), lintGutter(), drawSelection(), EditorView.lineWrapping],
    [history(), search({ top: true }), highlightSelectionMatches(), closeBrackets()],
    [language.StreamLanguage.define(lua), language.syntaxHighlighting(COLORS)],
    [language.indentOnInput(), language.bracketMatching(), assistance(types), grids],
    // Tab is not bound, so that it always moves to the next control.
    keymap.of(
      [
        [play, { key: "Enter", run: newRow }],
        closeBracketsKeymap,
        defaultKeymap,
        searchKeymap,
        historyKeymap,
        lintKeymap,
      ].flat(),
    ),
    EditorView.theme({}, { dark: true }),
    EditorView.contentAttributes.of({
      "aria-label": "Lua",
      "aria-describedby": "verdict",
      tabindex: "0",
    }),
    EditorState.transactionFilter.of((it) =>
      !isTyped(it) || callbacks.allows(`${it.newDoc}`) ? it : [],
    ),
    EditorView.updateListener.of(({ transactions, changes, state }) => {
      if (!transactions.some(isTyped)) return;
      let cut = 0;
      changes.iterChangedRanges((from, to) => (cut += to - from));
      callbacks.changed(state.doc.toString(), cut);
    }),
  ];
}

export class Editor {
  #view;
  #extensions;
  /** @type {Map<string, EditorState>} those of the files that are not showing */
  #hiddenFiles = new Map();
  #key = "";

  /**
   * @param {HTMLElement} parent
   * @param {EditorCallbacks} callbacks
   * @param {import("./types.js").Types} types
   */
  constructor(parent, callbacks, types) {
    this.#view = new EditorView({ parent });
    this.#extensions = extensions(callbacks, types);
    // The list of problems takes room from the editor, and must not hide the line being typed.
    const keepCursorInSight = () =>
      this.#view.hasFocus && this.#view.dispatch({ scrollIntoView: true });
    new ResizeObserver(keepCursorInSight).observe(parent);
  }

  /**
   * @param {string} key what tells this file from every other
   * @param {string} text
   */
  show(key, text) {
    const view = this.#view;
    if (key !== this.#key) {
      this.#hiddenFiles.set(this.#key, view.state);
      const fresh = () => EditorState.create({ doc: text, extensions: this.#extensions });
      view.setState(this.#hiddenFiles.get(key) ?? fresh());
      this.#key = key;
    }
    if (view.state.doc.eq(view.state.toText(text))) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
  }

  /** @param {{ number: number, severity: "error" | "warning", message: string }[]} problems */
  mark(problems) {
    const { state } = this.#view;
    const diagnostics = problems.map(({ number, severity, message }) => {
      const { to, text } = state.doc.line(Math.min(number, state.doc.lines));
      return { from: to - text.trimStart().length, to, severity, message };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {number} [line] to put the cursor on */
  focus(line) {
    const { doc } = this.#view.state;
    const anchor = line && doc.line(Math.min(line, doc.lines)).to;
    if (anchor) {
      const effects = EditorView.scrollIntoView(anchor, { y: "center" });
      this.#view.dispatch({ selection: { anchor }, effects });
    }
    this.#view.focus();
  }
}

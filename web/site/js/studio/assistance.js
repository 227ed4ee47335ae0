// Completion, and help under the pointer, from the library's type annotations.

import { autocompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { activateHover, hoverTooltip, keymap } from "@codemirror/view";

import { make } from "../page.js";
import { KEYWORDS, MAX_READ, Reader } from "./reader.js";

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("@codemirror/autocomplete").Completion} Completion */

/**
 * @param {Types} types
 * @param {import("@codemirror/state").EditorState} state
 * @param {number} end
 */
function readTo(types, state, end) {
  return new Reader(types, state.sliceDoc(Math.max(0, end - MAX_READ), end));
}

/** @param {string} type */
const shortened = (type) => type.replaceAll("luamino.", "").replace(/^fun/, "");

/**
 * @param {import("./types.js").Help} subject
 * @param {Node[]} heading
 */
function helpBox({ help, link }, ...heading) {
  const more = link && make("a", { href: `manual/${link}` }, "In the manual");
  if (more) more.dataset.manual = "";
  // Taking the focus would close the completions, and this with them, before the click.
  return make("div", { className: "help", onmousedown: () => false }, ...heading, help, more ?? "");
}

/** @param {import("./types.js").Help | undefined} subject */
const info = (subject) => (subject?.help ? () => helpBox(subject) : undefined);

/** @param {[string, import("./types.js").Member]} entry */
function offer([label, member]) {
  const { type, isMethod } = member;
  const kind = isMethod ? "method" : type.startsWith("fun(") ? "function" : "property";
  return { label, type: kind, detail: shortened(type), info: info(member) };
}

/**
 * @param {Types} types
 * @param {Reader} reader
 * @returns {Completion[]}
 */
function namesAfter(types, reader) {
  if ([".", ":"].includes(reader.last)) {
    const members = [...types.members(reader.value)];
    return members.filter(([, it]) => Boolean(it.isMethod) === (reader.last === ":")).map(offer);
  }
  const fields = [...types.members(reader.table)].filter(([, it]) => !it.isMethod);
  if (fields.length > 0) return fields.map((it) => ({ ...offer(it), apply: `${it[0]} = ` }));
  return [
    ...[...reader.names.keys()].map((label) => ({ label, type: "variable" })),
    ...KEYWORDS.map((label) => ({ label, type: "keyword" })),
  ];
}

/**
 * @param {Types} types
 * @param {import("@codemirror/autocomplete").CompletionContext} context
 */
function complete(types, context) {
  const { state, pos, explicit } = context;
  const token = syntaxTree(state).resolveInner(pos, -1);
  if (token.name === "comment") return null;
  if (token.name === "string") {
    const typed = context.matchBefore(/["'][\w.]*/);
    if (!typed) return null;
    const type = readTo(types, state, typed.from).literalType;
    const labels = type === "modname" ? types.modules() : types.literals(type);
    const options = labels.map((label) => ({
      label,
      type: "constant",
      info: info(types.literalHelp(type, label)),
    }));
    return { from: typed.from + 1, options, validFor: /^[\w.]*$/ };
  }
  const { from = pos, text = "" } = context.matchBefore(/\w*/) ?? {};
  if (/^\d/.test(text) || !(text || explicit || context.matchBefore(/[\w)\]][.:]/))) return null;
  const options = namesAfter(types, readTo(types, state, from));
  // A whole keyword is usually followed by Enter, which must not accept a longer completion.
  return KEYWORDS.includes(text) && !explicit ? null : { from, options };
}

/**
 * Returns the heading and the help of a field, a method, or a string such as an event's name.
 * @param {Types} types
 * @param {import("@codemirror/state").EditorState} state
 * @param {{ from: number, to: number }} word
 * @returns {[string, import("./types.js").Help] | undefined}
 */
function explain(types, state, { from, to }) {
  const [name, token] = [state.sliceDoc(from, to), syntaxTree(state).resolveInner(from, 1)];
  if (token.name === "comment" || KEYWORDS.includes(name)) return;
  if (token.name === "string") {
    const subject = types.literalHelp(readTo(types, state, token.from).literalType, name);
    return subject && [`"${name}"`, subject];
  }
  const { member, last } = readTo(types, state, to);
  if (!member || last !== name) return;
  return [`${name}${member.type.startsWith("fun(") ? "" : ": "}${shortened(member.type)}`, member];
}

/** @param {Types} types */
function helpUnderPointer(types) {
  return hoverTooltip(
    ({ state }, pos) => {
      const word = state.wordAt(pos);
      const found = word && explain(types, state, word);
      if (!found) return null;
      const dom = helpBox(found[1], make("code", {}, found[0]));
      return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );
}

/** @param {import("@codemirror/view").EditorView} view */
function helpAtCursor(view) {
  const until = (/** @type {import("@codemirror/state").Transaction} */ it) =>
    Boolean(it.selection) || it.docChanged;
  activateHover(view, view.state.selection.main.head, 1, { until });
  return true;
}

/** @param {Types} types */
export function assistance(types) {
  const override = [
    (/** @type {import("@codemirror/autocomplete").CompletionContext} */ context) =>
      complete(types, context),
  ];
  return [
    autocompletion({ override }),
    helpUnderPointer(types),
    keymap.of([{ key: "F1", run: helpAtCursor }]),
  ];
}

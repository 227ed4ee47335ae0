// Turns one page of the docs into HTML, and notes what is where on it.

import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { Marked } from "marked";

/** @typedef {import("marked").Token} Token */
/**
 * A row of a table whose first cell has code, such as a field's name.
 * @typedef {{ id: string, names: string[], cells: Record<string, string> }} Row
 */
/**
 * @typedef {object} Section
 * @property {string} id
 * @property {string} title
 * @property {number} depth
 * @property {string} text all but its rows
 * @property {string[]} code each piece of code in it
 * @property {string[]} calls each name such as `test.start` in its examples
 * @property {Row[]} rows
 */
/**
 * @typedef {object} Hooks
 * @property {(href: string) => string} link gives the attributes of a link
 * @property {(href: string) => string} image gives those of an image
 * @property {(code: string, section: Section) => string} example gives what follows some Lua
 */

const LUA = StreamLanguage.define(lua);
const CLASSES = /** @type {const} */ (["comment", "keyword", "string", "number"]);
const COLORS = tagHighlighter(CLASSES.map((it) => ({ tag: tags[it], class: it })));
/** On a phone a table's rows are stacked, and a cell under one of these needs no label. */
const PLAIN_COLUMNS = ["Meaning", "Does"];

/** @param {string} text */
export function escape(text) {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * @param {string} code
 * @param {boolean} isLua
 */
export function listing(code, isLua) {
  let html = "";
  /** @type {(text: string, kind: string) => void} */
  const put = (text, kind) => {
    html += kind ? `<span class="${kind}">${escape(text)}</span>` : escape(text);
  };
  if (isLua) highlightCode(code, LUA.parser.parse(code), COLORS, put, () => put("\n", ""));
  else put(code, "");
  return `<pre tabindex="0"><code>${html}</code></pre>\n`;
}

/**
 * @param {Token[]} tokens
 * @returns {Token[]}
 */
const leaves = (tokens) =>
  tokens.flatMap((it) => {
    const inside = "items" in it ? it.items : "tokens" in it && it.tokens;
    return inside ? leaves(inside) : [it];
  });

/** @param {Token[]} tokens */
const textOf = (tokens) =>
  leaves(tokens)
    .map((it) => ("text" in it ? it.text : " "))
    .join("");

/** @param {Token[]} tokens */
const codeIn = (tokens) => leaves(tokens).flatMap((it) => (it.type === "codespan" ? it.text : []));

/**
 * @param {string} markdown
 * @param {Hooks} hooks
 */
export function render(markdown, hooks) {
  /** @type {Section[]} */
  const sections = [];
  const ids = new Set();
  /** Headings have the ids that GitHub gives them, since the docs link to those. */
  const freeId = (/** @type {string} */ wanted) => {
    let id = wanted;
    for (let number = 1; ids.has(id); number++) id = `${wanted}-${number}`;
    ids.add(id);
    return id;
  };
  const section = () => sections[sections.length - 1];
  const note = (/** @type {Token[]} */ tokens) => {
    section().text += `${textOf(tokens)} `;
    section().code.push(...codeIn(tokens));
  };

  /** @type {import("marked").RendererObject} */
  const renderer = {
    heading({ tokens, depth }) {
      const title = textOf(tokens);
      const words = title.toLowerCase().replaceAll(" ", "-");
      const id = freeId(words.replace(/[^\p{L}\p{N}_-]/gu, ""));
      sections.push({ id, title, depth, text: "", code: codeIn(tokens), calls: [], rows: [] });
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    paragraph: ({ tokens }) => (note(tokens), false),
    listitem: ({ tokens }) => (note(tokens), false),
    html: ({ text }) => escape(text),
    link({ href, tokens }) {
      return `<a ${hooks.link(href)}>${this.parser.parseInline(tokens)}</a>`;
    },
    image: ({ href, text }) => `<img ${hooks.image(href)} alt="${escape(text)}" loading="lazy">`,
    code({ text, lang }) {
      section().text += `${text} `;
      if (lang !== "lua") return listing(text, false);
      section().calls.push(...(text.match(/\w+[.:]\w+/g) ?? []));
      const button = hooks.example(`${text}\n`, section());
      return `<div class="example">${listing(text, true)}${button}</div>\n`;
    },
    table({ header, rows }) {
      const labels = header.map(({ tokens }) => textOf(tokens));
      /** @type {(cell: import("marked").Tokens.TableCell, at: number) => string} */
      const td = ({ tokens }, at) => {
        const isPlain = at === 0 || labels.length < 3 || PLAIN_COLUMNS.includes(labels[at]);
        const label = isPlain || !labels[at] ? "" : ` data-label="${escape(labels[at])}"`;
        return `<td${label}>${this.parser.parseInline(tokens)}</td>`;
      };
      const body = rows.map((row) => {
        const names = codeIn(row[0].tokens);
        if (names.length === 0) {
          row.forEach(({ tokens }) => note(tokens));
          return `<tr>${row.map(td).join("")}</tr>\n`;
        }
        const id = freeId(`${section().id}.${names[0].match(/\w[\w.-]*/)?.[0] ?? "sign"}`);
        const cells = row.map(({ tokens }, at) => [labels[at], textOf(tokens)]).slice(1);
        section().rows.push({ id, names, cells: Object.fromEntries(cells) });
        section().code.push(...row.flatMap(({ tokens }) => codeIn(tokens)));
        return `<tr id="${id}">${row.map(td).join("")}</tr>\n`;
      });
      const head = header.map(({ tokens }) =>
        tokens.length > 0 ? `<th>${this.parser.parseInline(tokens)}</th>` : "<td></td>",
      );
      return `<table><thead><tr>${head.join("")}</tr></thead><tbody>\n${body.join("")}</tbody></table>\n`;
    },
  };
  return { html: new Marked({ renderer }).parse(markdown, { async: false }), sections };
}

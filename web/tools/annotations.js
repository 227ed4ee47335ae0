// Gathers the Lua library's `---@` annotations, for the editor's completion and help.

import fs from "node:fs";
import path from "node:path";

import { split } from "../site/js/studio/types.js";
import { addLinks } from "./manual/places.js";
import { filesUnder } from "./scripts.js";
import { ROOT } from "./toolchain.js";

/** @typedef {import("../site/js/studio/types.js").Annotations} Annotations */
/** @typedef {import("../site/js/studio/types.js").Member} Member */

/** The functions of Lua's own that the sandbox has. */
const STANDARD = {
  _G: "assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen rawset select setmetatable tonumber tostring type xpcall",
  math: "abs acos asin atan ceil cos deg exp floor fmod log max min modf rad random sin sqrt tan tointeger type",
  string: "byte char find format gmatch gsub len lower match pack rep reverse sub unpack upper",
  table: "concat insert move pack remove sort unpack",
  utf8: "char codepoint codes len offset",
};

/**
 * A type, and the words after it.
 * @param {string} text
 */
function typeAndHelp(text) {
  const words = split(text, " ");
  const end = words.findIndex((word) => !/[:,]$/.test(word)) + 1;
  return { type: words.slice(0, end).join(" "), help: words.slice(end).join(" ") };
}

/**
 * @param {string[]} comments the lines over a function
 * @returns {Member}
 */
function describeFunction(comments) {
  const tagged = (/** @type {string} */ tag) =>
    comments.flatMap((line) => (line.startsWith(`@${tag} `) ? [line.slice(tag.length + 2)] : []));
  const parameters = tagged("param").map((line) => {
    const [name] = line.split(" ");
    return { name, ...typeAndHelp(line.slice(name.length)) };
  });
  const results = tagged("return").map((line) => typeAndHelp(line).type);
  const list = parameters.map(({ name, type }) => `${name}: ${type}`).join(", ");
  const notes = parameters.filter(({ help }) => help).map(({ name, help }) => `${name}: ${help}`);
  const prose = comments.filter((line) => !/^[@|]/.test(line)).join(" ");
  const type = `fun(${list})${results.length > 0 ? `: ${results.join(", ")}` : ""}`;
  return { type, help: [prose, ...notes].filter(Boolean).join("\n") };
}

/**
 * @param {string} source
 * @param {string | undefined} module its name, if it is one
 * @param {Annotations} into
 * @param {{ heirs: [child: string, parent: string][], homes: Record<string, string> }} relations
 */
function read(source, module, { classes, aliases, literals }, { heirs, homes }) {
  const returned = source.match(/^return (\w+)\s*$/m)?.[1];
  /** @type {Record<string, string>} the class of each of the file's tables */
  const owners = module && returned ? { [returned]: `module ${module}` } : {};
  if (module) classes[`module ${module}`] = {};

  for (const [, block, code] of source.matchAll(/((?:^---.*\n)+)(.*)/gm)) {
    const comments = block
      .trimEnd()
      .split("\n")
      .map((line) => line.slice(3));
    let subject = "";
    for (const line of comments) {
      const [, tag, name, rest] = line.match(/^@(\w+) (?:\(exact\) )?([\w.]+)[?:]? ?(.*)/) ?? [];
      if (tag === "class") {
        classes[(subject = name)] = {};
        if (module) homes[name] = module;
        if (rest) heirs.push([name, rest]);
      }
      if (tag === "field" && name !== "package") classes[subject][name] = typeAndHelp(rest);
      if (tag === "alias") aliases[(subject = name)] = typeAndHelp(rest).type;
      const [, literal, help = ""] = line.match(/^\| "(.*?)"(?: # (.*))?/) ?? [];
      if (literal === undefined) continue;
      aliases[subject] += `|"${literal}"`;
      (literals[subject] ??= {})[literal] = { help };
    }
    const table = code.match(/^local (\w+) = \{\}/)?.[1];
    if (table && subject) owners[table] = subject;
    const [, owner, sign, name] = code.match(/^function (\w+)([.:])(\w+)/) ?? [];
    if (owner in owners) {
      classes[owners[owner]][name] = { ...describeFunction(comments), isMethod: sign === ":" };
    }
  }
}

/**
 * @param {import("./manual/pages.js").Manual} manual
 * @returns {Annotations}
 */
export function annotations(manual) {
  /** @type {Annotations} */
  const all = { classes: {}, aliases: {}, literals: {} };
  for (const [library, names] of Object.entries(STANDARD)) {
    const entries = names.split(" ").map((name) => [name, { type: "fun(...)", help: "" }]);
    all.classes[library] = Object.fromEntries(entries);
    if (library !== "_G") all.classes._G[library] = { type: library, help: "" };
  }
  all.classes._G.require = {
    type: "fun(name: modname)",
    help: "Loads the library, one of its modules, or another file of this script.",
  };

  /** @type {[string, string][]} */
  const heirs = [];
  /** @type {Record<string, string>} */
  const homes = {};
  const folder = path.join(ROOT, "scripts");
  for (const file of filesUnder(folder).filter((it) =>
    /^(types|lib)\/(?!.*core\/|host\.lua)/.test(it),
  )) {
    const module = file.match(/^lib\/(.*?)(\/init)?\.lua$/)?.[1].replaceAll("/", ".");
    read(fs.readFileSync(path.join(folder, file), "utf8"), module, all, { heirs, homes });
  }
  addLinks(all, manual.pages, homes);
  for (const [child, parent] of heirs) {
    all.classes[child] = { ...all.classes[parent], ...all.classes[child] };
  }
  return all;
}

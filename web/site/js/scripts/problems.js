// The problems that the game finds in a script, and their places in its files.

import { ENTRY_FILE, TESTS_FILE, isLoneFile } from "./library.js";

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} text all of it, with its line and its help
 * @property {string | null} file as Lua knows it, which is with no folder
 * @property {[number: number, text: string] | null} line
 */

/**
 * @typedef {object} Verdict
 * @property {"pack" | "mod"} role
 * @property {string} choice a link to the game that it was tried in
 * @property {boolean} loads
 * @property {boolean} runs_away whether a limit had to stop it
 * @property {Problem[]} problems
 * @property {string[]} printed
 */

/** @typedef {{ text: string, problems: Problem[], printed: string[] }} Outcome */

/**
 * Returns a problem's file and line, if it is in this script and the line is unchanged.
 * @param {Problem} problem
 * @param {import("./library.js").Script} script
 */
export function locate({ file, line }, { name, files }) {
  if (!file || !line) return null;
  const base = (/** @type {string} */ path) => path.split("/").at(-1);
  const isNamed = (/** @type {string} */ path) =>
    base(path) === base(file) ||
    ([ENTRY_FILE, TESTS_FILE].includes(path) && `${name}.lua`.endsWith(base(file) ?? ""));
  const [number, text] = line;
  const hasLine = (/** @type {string} */ path) =>
    (files[path].split("\n")[number - 1] ?? "").startsWith(text.replace(/…$/, ""));
  const path = Object.keys(files)
    .sort()
    .find((path) => isNamed(path) && hasLine(path));
  return path ? { path, number } : null;
}

/**
 * Returns a problem's text, with this script's files named as their tabs are.
 * @param {Problem} problem
 * @param {import("./library.js").Script} script
 */
export function withTabNames(problem, script) {
  const found = locate(problem, script)?.path;
  const lone = `((?:packs|mods|\\d+)/)?(tests/)?${script.name}\\.lua`;
  const inFolder = `(?:packs/|mods/)?${script.name}/`;
  const named = isLoneFile(script.files)
    ? (/** @type {string} */ line) =>
        line.replace(new RegExp(`(?<= )${lone}`, "gu"), (_, __, isTest) =>
          isTest ? TESTS_FILE : (found ?? ENTRY_FILE),
        )
    : (/** @type {string} */ line) => line.replace(new RegExp(`(?<= )${inFolder}`, "gu"), "");
  const isSource = (/** @type {string} */ line) => /^\d+ \| /.test(line);
  return problem.text
    .replace(/--> .*(?=:\d+$)/m, (place) => (found ? `--> ${found}` : place))
    .replace(/.+/g, (line) => (isSource(line) ? line : named(line)));
}

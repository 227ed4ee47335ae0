// What Try it opens for each Lua example. `tests/docs.rs` runs the same three kinds.

/** @typedef {import("../../site/js/studio/starts.js").Example} Example */
/** @typedef {import("../../site/js/scripts/library.js").Script} Script */

/** The pack that lines of an example change. */
const BASE = "classic";

/** @param {string} lines */
const packOf = (lines) => `local luamino = require "luamino"
local pack = luamino.extend "${BASE}"

${lines}
return pack
`;

/**
 * Returns a function that takes a page's examples in order.
 * @param {boolean} areSteps whether they add up, as the tutorial's do
 * @returns {(code: string, name: string) => Example}
 */
export function exampleReader(areSteps) {
  /** @type {Script} */
  let latest;
  return (code, name) => {
    if (code.includes("luamino.test")) {
      return { ...latest, files: { ...latest.files, "tests/rules.lua": code } };
    }
    const isWhole = /^return /m.test(code);
    const role = /^return function/m.test(code) ? "mod" : "pack";
    latest = { name, role, files: { "init.lua": isWhole ? code : packOf(code) } };
    return areSteps && !isWhole ? { pack: BASE, lines: code } : latest;
  };
}

// The files of one script, as a row of tabs.

import { element, make } from "../page.js";
import { ENTRY_FILE, TESTS_FILE } from "../scripts/library.js";
import { ask, button, textField } from "./dialogs.js";

/** @typedef {import("../scripts/database.js").Files} Files */
/** @typedef {(files: Files, showing: string) => void} Change it throws if they are not allowed */

const FIRST_TEST = `local test = require "luamino.test"

test.case("a piece can be dropped", function()
  local game = test.start {}
  game:play "drop"
  game:expect { locked = 1 }
end)
`;

/**
 * Adds a file, or renames the one at `old`.
 * @param {Files} files
 * @param {Change} change
 * @param {string} [old]
 */
function askForPath(files, change, old) {
  const hasTests = Object.keys(files).some((path) => path.startsWith("tests/"));
  const { field, text } = textField("Name", old ?? (hasTests ? "shapes.lua" : TESTS_FILE));
  const advice =
    'Tests go in tests/. Another file, such as shapes.lua, is read by require "shapes".';
  const note = make("p", { className: "note" }, advice);
  ask(old ? `Rename ${old}` : "New file", old ? "Rename" : "Add", [field, note], () => {
    const path = text().replace(/(\.lua)?$/i, ".lua");
    const others = Object.entries(files).filter(([other]) => other !== old);
    if (others.some(([other]) => other.toLowerCase() === path.toLowerCase())) {
      throw new Error(`there is a file called ${path} already`);
    }
    const source = old ? files[old] : path.startsWith("tests/") ? FIRST_TEST : "return {}\n";
    change({ ...Object.fromEntries(others), [path]: source }, path);
  });
}

/**
 * @param {string[]} paths
 * @param {string} showing
 * @param {() => Files} files as they are when a button is pressed
 * @param {Change} change
 */
export function showTabs(paths, showing, files, change) {
  const row = element("files", HTMLElement);
  const sorted = [ENTRY_FILE, ...paths.filter((path) => path !== ENTRY_FILE).sort()];
  const state = JSON.stringify([sorted, showing]);
  if (row.dataset.state === state) return;
  row.dataset.state = state;

  const tabs = sorted.map((path) =>
    button(path, () => change(files(), path), {
      className: "tab",
      ariaCurrent: `${path === showing}`,
    }),
  );
  const remove = () => {
    change(
      Object.fromEntries(Object.entries(files()).filter(([it]) => it !== showing)),
      ENTRY_FILE,
    );
  };
  const ofShowing = [
    button("Rename", () => askForPath(files(), change, showing), {
      ariaLabel: `Rename ${showing}`,
    }),
    button("Remove", remove, { ariaLabel: `Remove ${showing}`, title: "History keeps it" }),
  ];
  const add = button("+ File", () => askForPath(files(), change), { ariaLabel: "Add a file" });
  const hadFocus = row.contains(document.activeElement);
  row.replaceChildren(...tabs, add, ...(showing === ENTRY_FILE ? [] : ofShowing));
  if (hadFocus) tabs[sorted.indexOf(showing)].focus();
}

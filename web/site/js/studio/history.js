// A script's earlier versions.

import { make } from "../page.js";
import { changes, summary } from "./changes.js";
import { button, dialog, when } from "./dialogs.js";

/** @typedef {import("../scripts/database.js").Files} Files */

const MAX_SHOWN = 20_000;
const MAX_CHANGED_LINES = 1000;

/** @param {Files} files */
function listing(files) {
  const entries = Object.entries(files);
  const texts = entries.map(([path, text]) =>
    entries.length > 1 ? `-- ${path}\n\n${text}` : text,
  );
  const all = texts.join("\n\n");
  return all.length > MAX_SHOWN ? `${all.slice(0, MAX_SHOWN)}…` : all;
}

/** @param {import("./changes.js").Line[]} lines */
function colored(lines) {
  const shown = lines.slice(0, MAX_CHANGED_LINES);
  if (lines.length > shown.length) shown.push({ kind: "heading", text: "…" });
  if (shown.length === 0) shown.push({ kind: "same", text: "Nothing." });
  return shown.map(({ kind, text }) => make("div", { className: kind }, text.slice(0, 500)));
}

/**
 * @param {import("../scripts/library.js").Library} library
 * @param {string} id
 * @param {(files: Files) => void} restore
 */
export async function openHistory(library, id, restore) {
  const versions = (await library.store.versions(id)).reverse();
  const labels = versions.map(({ time, files }, age) => {
    const before = versions[age + 1]?.files;
    const what = before ? summary(changes(before, files)) : "the first";
    return new Option(`${age === 0 ? "Now" : when(time)} · ${what}`);
  });
  const choice = make("select", { size: 5, ariaLabel: "Versions", autofocus: true }, ...labels);
  const region = (/** @type {string} */ ariaLabel, /** @type {string} */ className) =>
    make("pre", { tabIndex: 0, role: "region", ariaLabel, className });
  const [changed, preview] = [region("Changes", "changes"), region("That version's text", "whole")];
  const heading = make("h3", {});
  const chosen = () => versions[choice.selectedIndex].files;
  const show = () => {
    const isNow = choice.selectedIndex === 0;
    const before = isNow ? (versions[1] ?? versions[0]).files : chosen();
    heading.textContent = isNow ? "What changed last" : "What has changed since then";
    changed.replaceChildren(...colored(changes(before, versions[0].files)));
    preview.textContent = listing(chosen());
  };
  choice.addEventListener("change", show);
  choice.selectedIndex = Math.min(1, versions.length - 1);
  show();

  const goBack = button("Go back to this", () => (box.close(), restore(chosen())), {
    className: "primary",
  });
  const note = make("p", { className: "note" }, "What you have now stays in this list.");
  const title = `Versions of ${library.get(id).heading.name}`;
  const whole = make("details", {}, make("summary", {}, "The whole of that version"), preview);
  const actions = make("div", { className: "actions" }, goBack, note);
  const box = dialog(title, choice, heading, changed, whole, actions);
}

// The list of the visitor's scripts, and all that can be done to a whole one.

import { newScript } from "../luamino.js";
import { element, make, toast } from "../page.js";
import { downloadScript } from "../scripts/archives.js";
import { renameEverywhere } from "../scripts/dependents.js";
import { TESTS_FILE, scriptOf } from "../scripts/library.js";
import { get } from "../site.js";
import { backUp } from "../storage/backup.js";
import { ask, button, dialog, textField, when } from "./dialogs.js";

/** @typedef {import("../main.js").Parts} Parts */
/** @typedef {import("../scripts/library.js").Entry} Entry */

/**
 * @param {Parts} parts
 * @param {(id: string) => void} show
 */
function askForNew({ library, site }, show) {
  /** @type {{ name: string, role: string, summary: string }[]} */
  const bundled = JSON.parse(site.list());
  const copies = (/** @type {string} */ role) => {
    const ofRole = bundled.filter((it) => it.role === role);
    const options = ofRole.map(
      (it) => new Option(`${it.name}: ${it.summary}`, `${role} ${it.name}`),
    );
    return make("optgroup", { label: `A copy of a ${role}` }, ...options);
  };
  const starts = [
    new Option("A short pack, with a test", "pack"),
    new Option("A short mod, with a test", "mod"),
  ];
  const start = make("select", {}, ...starts, copies("pack"), copies("mod"));
  const { field, text } = textField("Name", library.freeName("mine"));

  ask("New script", "Create", [field, make("label", {}, "Start from", start)], async () => {
    library.checkName(text());
    const [role, ...words] = start.value.split(" ");
    const [base, isMod] = [words.join(" "), role === "mod"];
    const script = JSON.parse(base ? site.script(base, isMod) : newScript(text(), isMod));
    const tests =
      base && (await (await get("bundled-tests.json")).json())[`${role}s/tests/${base}.lua`];
    if (tests) script.files[TESTS_FILE] ??= tests;
    show(library.add({ ...script, name: text() }));
  });
}

/**
 * @param {Parts} parts
 * @param {Entry} entry
 */
function askForName({ library }, { heading: { id, name } }) {
  const { field, text } = textField("Name", name);
  ask(`Rename ${name}`, "Rename", [field], () => {
    const followers = renameEverywhere(library, id, text());
    // The toast goes in the list, once this dialog has closed.
    const tell = () => toast(`The new name is now used in ${followers.join(", ")} too.`);
    if (followers.length > 0) setTimeout(tell);
  });
}

/**
 * @param {Parts} parts
 * @param {Entry} entry
 */
function askToErase({ library }, { heading: { id, name } }) {
  const warning = make("p", {}, "It goes for good, with all its earlier versions.");
  ask(`Erase ${name}?`, "Erase", [warning], () => library.erase(id));
}

/**
 * @param {Entry} entry
 * @param {Node} name
 * @param {Record<string, () => unknown>} actions
 */
function row({ heading, version }, name, actions) {
  const buttons = Object.entries(actions).map(([label, action]) =>
    button(label, action, { ariaLabel: `${label} ${heading.name}`, id: `${label}-${heading.id}` }),
  );
  const facts = make("small", {}, `${heading.role} · ${when(version.time)}`);
  return make("li", {}, make("div", {}, name, facts), make("span", {}, ...buttons));
}

/**
 * @param {Parts} parts
 * @param {(id: string) => void} show
 */
function rows(parts, show) {
  const { library, stage } = parts;
  const living = library.list().map((entry) => {
    const { id, name } = entry.heading;
    return row(
      entry,
      button(name, () => show(id), { className: "name", id: `Open-${id}` }),
      {
        Rename: () => askForName(parts, entry),
        Copy: () => stage.vet(library.add(scriptOf(entry))),
        Download: () => downloadScript(scriptOf(entry)),
        Delete() {
          if (library.list().length === 1)
            return toast("Your only script stays. Make another first.");
          library.delete(id);
        },
      },
    );
  });
  const deleted = library.list({ isDeleted: true }).map((entry) =>
    row(entry, make("span", { className: "name" }, entry.heading.name), {
      Restore: () => library.undelete(entry.heading.id),
      Erase: () => askToErase(parts, entry),
    }),
  );
  const bin = deleted.length > 0 ? [make("h3", {}, "Deleted"), make("ul", {}, ...deleted)] : [];
  return [make("ul", {}, ...living), ...bin];
}

/**
 * @param {Parts} parts
 * @param {(id: string) => void} showInEditor
 */
export function openList(parts, showInEditor) {
  const { library } = parts;
  const show = (/** @type {string} */ id) => (box.close(), showInEditor(id));
  const pick = () => (box.close(), element("picker", HTMLElement).click());
  const first = button("New", () => askForNew(parts, show), {
    className: "primary",
    autofocus: true,
  });
  const actions = [first, button("Open a file", pick), button("Back up", () => backUp(parts))];
  const list = make("div", { className: "rows" });
  const about =
    "They are kept in this browser. A backup has them with your scores and replays, and opens here or on the desktop.";
  const note = make("p", { className: "note" }, library.store.warning || about);
  const box = dialog("Your scripts", make("div", { className: "actions" }, ...actions), list, note);

  const fill = () => {
    const focused = list.contains(document.activeElement) && document.activeElement?.id;
    list.replaceChildren(...rows(parts, show));
    if (focused) (document.getElementById(focused) ?? first).focus();
  };
  const closing = new AbortController();
  box.addEventListener("close", () => closing.abort());
  library.addEventListener("change", fill, { signal: closing.signal });
  fill();
}

// The status under the editor, and the problems that it lists.

import { element, make } from "../page.js";
import { locate, withTabNames } from "../scripts/problems.js";
import { isPlayable } from "../scripts/stage.js";
import { button } from "./dialogs.js";

/** @typedef {import("../scripts/problems.js").Problem} Problem */

/**
 * @typedef {object} ScriptStatus
 * @property {import("../scripts/problems.js").Verdict | null} verdict `null` while it is awaited
 * @property {Problem[]} problems
 * @property {boolean} isChosen whether the game has the script
 * @property {boolean} isStopped whether its check was stopped
 * @property {boolean} canStop whether its check is running
 * @property {{ warning: string, failure: string }} store
 */

/**
 * @param {ScriptStatus} scriptStatus
 * @returns {[className: string, text: string]}
 */
function summary({ verdict, problems, isChosen, isStopped }) {
  if (isStopped) return ["doubtful", "The check was stopped. Edit the script, or press Play."];
  if (!verdict) return ["", "Checking…"];
  const state = isChosen ? `The game is using this ${verdict.role}.` : "Press Play to try it.";
  if (!isPlayable(verdict)) return ["bad", "The game cannot use this as it is."];
  if (problems.some((it) => it.severity === "error")) return ["bad", `It has errors. ${state}`];
  return problems.length > 0
    ? ["doubtful", `It has warnings. ${state}`]
    : ["good", `No problems found. ${state}`];
}

/**
 * @param {ScriptStatus} scriptStatus
 * @param {import("../scripts/library.js").Script} script
 * @param {(path: string, line: number) => void} goTo
 */
export function showVerdict(scriptStatus, script, goTo) {
  const status = element("verdict", HTMLElement);
  const [className, text] = summary(scriptStatus);
  // A screen reader reads out every change to the status.
  if (status.textContent !== text) Object.assign(status, { className, textContent: text });
  element("stop", HTMLElement).hidden = !scriptStatus.canStop;
  const [storage, { warning, failure }] = [element("storage", HTMLElement), scriptStatus.store];
  if (storage.textContent !== warning) storage.textContent = warning;
  storage.className = failure ? "bad" : "note";

  const items = scriptStatus.problems.map((problem) => {
    const place = locate(problem, script);
    const way = place
      ? [button(`${place.path}:${place.number}`, () => goTo(place.path, place.number))]
      : [];
    const className = problem.severity === "error" ? "bad" : "doubtful";
    return make("li", {}, make("pre", { className }, withTabNames(problem, script)), ...way);
  });
  const list = element("problems", HTMLElement);
  if (list.textContent !== items.map((it) => it.textContent).join(""))
    list.replaceChildren(...items);
}

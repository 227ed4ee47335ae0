// Keeps a slow check from holding up the page: it goes on behind the game, and can be stopped.

import { choiceInLink } from "../luamino.js";
import { attempt, element, onClick } from "../page.js";
import { verdictOn } from "./stage.js";

/** @typedef {import("../main.js").Parts} Parts */
/** @typedef {import("./stage.js").Stage} Stage */

/** A check that takes longer than this is slow. */
const PATIENCE_MILLISECONDS = 2000;

/**
 * Begins to check the scripts that have no verdict, and waits for that unless it is slow.
 * @param {Stage} stage
 * @param {string} link the page's own
 */
export async function beginChecks(stage, link) {
  const patience = new Promise((over) => setTimeout(over, PATIENCE_MILLISECONDS));
  await Promise.race([attempt(() => stage.vetAll(link)), patience]);
}

/**
 * Shows a bar while a check is slow. The studio shows that of its own script.
 * @param {Parts} parts
 */
function offerStop({ library, stage, panel }) {
  const bar = element("checking", HTMLElement);
  const elsewhere = () => stage.checking.filter((id) => id !== panel.shownId);
  let timer = 0;
  const show = () => {
    const names = elsewhere().map((id) => library.get(id).heading.name);
    element("checking-text", HTMLElement).textContent = `Checking ${names.join(", ")}…`;
    bar.hidden = names.length === 0;
  };
  const follow = () => {
    clearTimeout(timer);
    if (bar.hidden) timer = window.setTimeout(show, PATIENCE_MILLISECONDS);
    else show();
  };
  stage.addEventListener("change", follow);
  panel.addEventListener("change", follow);
  onClick("stop-checking", () => elsewhere().forEach((id) => stage.stop(id)));
  show();
}

/**
 * If the page has started without the scripts of its game, chooses that game once they have been
 * checked, unless the visitor has gone on to something else.
 * @param {Parts} parts
 * @param {string} link
 */
async function chooseWhenChecked({ game, library, stage }, link) {
  const first = game.ask((shell) => shell.choice());
  const wanted = choiceInLink(link) ?? game.ask((shell) => shell.lastChoice());
  const awaited = library.namedIn(wanted).filter((entry) => stage.isAwaited(entry));
  for (const { heading } of awaited) {
    if (!verdictOn(library.get(heading.id))) await stage.vet(heading.id, wanted);
  }
  if (awaited.length === 0 || game.ask((shell) => shell.choice()) !== first) return;
  const verdicts = library.namedIn(wanted).map(verdictOn);
  const canPlay = verdicts.every((it) => it?.loads && !it.runsAway);
  const screen = JSON.parse(game.ask((shell) => shell.status())).screen;
  if (screen === "error" || (screen === "title" && canPlay))
    game.send((shell) => shell.choose(wanted));
}

/**
 * @param {Parts} parts
 * @param {string} link the page's own
 */
export function connectChecks(parts, link) {
  offerStop(parts);
  attempt(() => chooseWhenChecked(parts, link));
}

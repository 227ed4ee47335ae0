// Opens the page's link, and makes links to share. `src/link/` has their format.

import { adoptedLink, scriptsInLink } from "../luamino.js";
import { copy, onClick } from "../page.js";
import { scriptOf } from "./library.js";
import { isPlayable, verdictOn } from "./stage.js";

/** @typedef {import("./library.js").Library} Library */

/** The longest message that chat programs accept. */
const LONG_LINK = 2000;

const list = (/** @type {string[]} */ names) => new Intl.ListFormat("en").format(names);

/**
 * Adds the scripts in the page's link to the library, and returns a link that names them there.
 * @param {Library} library
 */
export function adoptLink(library) {
  const given = location.hash.slice(1) || location.search.slice(1);
  /** @type {import("./library.js").Script[]} */
  const scripts = JSON.parse(scriptsInLink(given));
  const adopted = scripts.map((script) => library.adopt(script));
  const newNames = Object.fromEntries(scripts.map(({ name }, at) => [name, adopted[at].name]));
  const fresh = adopted.filter(({ isNew }) => isNew).map(({ name }) => name);
  return {
    link: scripts.length > 0 ? adoptedLink(given, JSON.stringify(newNames)) : given,
    ids: adopted.map(({ id }) => id),
    notice: fresh.length > 0 ? `Your scripts now include ${list(fresh)}, from this link.` : "",
  };
}

/**
 * Removes the link from the address bar once the page shows something else, so that a reload keeps
 * the visitor's edits and their choice of game.
 * @param {import("../game/game.js").Game} game
 * @param {Library} library
 * @param {string[]} ids of the link's scripts
 */
function forgetWhenOutdated(game, library, ids) {
  const state = () => {
    const linked = library.list().filter(({ heading }) => ids.includes(heading.id));
    const marks = linked.map(({ heading, version }) => [heading.name, version.time]);
    return JSON.stringify([game.ask((shell) => shell.choice()), marks]);
  };
  const opened = state();
  const follow = () => {
    const isOfRoom = location.hash.startsWith("#join=");
    if ((location.hash || location.search) && !isOfRoom && state() !== opened) {
      history.replaceState(null, "", location.pathname);
    }
  };
  game.watch(follow);
  library.addEventListener("change", follow);
}

/**
 * Returns a link with no scripts in it yet: to the game, or else to the script in the studio. If that
 * script cannot be in it, `omission` says why.
 * @param {import("../main.js").Parts} parts
 * @returns {Promise<{ bare: string, omission?: string }>}
 */
async function linkToScreen({ game, library, panel }) {
  const verdict = await panel.settle();
  const bare = game.send((shell) => shell.shareLink());
  const id = panel.shownId;
  if (!id || library.namedIn(bare).some(({ heading }) => heading.id === id)) return { bare };

  const parameters = new URLSearchParams(bare);
  const without = (/** @type {string} */ why) => ({
    bare,
    omission: `It does not have ${library.get(id).heading.name}, since ${why}.`,
  });
  if (parameters.has("join")) return without("it leads to this room");
  if (parameters.has("replay")) return without("it is of this replay");
  if (!verdict) return without("its check has not finished");
  if (!isPlayable(verdict)) return without("that has an error");
  if (panel.shownWith !== game.ask((shell) => shell.choice())) {
    return without("you have chosen another game: press Play for a link to it");
  }
  const ofScript = new URLSearchParams(verdict.choice);
  ofScript.delete("check");
  ofScript.set("seed", parameters.get("seed") ?? "0");
  return { bare: `${ofScript}` };
}

/** @param {import("../main.js").Parts} parts */
async function copyLink(parts) {
  const { library, stage, workers } = parts;
  const { bare, omission } = await linkToScreen(parts);
  for (const entry of library.namedIn(bare)) {
    if (stage.isAwaited(entry)) await stage.vet(entry.heading.id);
  }
  const own = library.namedIn(bare);
  const scripts = library.list().map(scriptOf);
  const whole = own.length > 0 ? await workers.run("link", { scripts, link: bare }) : bare;
  const link = `${location.origin}${location.pathname}#${whole}`;

  const isReplay = new URLSearchParams(bare).has("replay");
  const carried = isReplay ? ["the replay"] : own.map(({ heading }) => heading.name);
  const isBroken = own.map(verdictOn).some((it) => it && (!it.loads || it.runsAway));
  const notice = [
    carried.length > 0 ? `Link copied, with ${list(carried)} in it.` : "Link copied.",
    omission,
    isBroken ? "Your friend will get its error, not the rules that are playing here." : "",
    link.length > LONG_LINK ? `It has ${link.length} characters, which some chats cut.` : "",
  ];
  await copy(link, notice.filter(Boolean).join(" "));
}

/**
 * @param {import("../main.js").Parts} parts
 * @param {string[]} ids of the scripts in the page's own link
 */
export function connectLinks(parts, ids) {
  onClick("copy-link", () => copyLink(parts));
  // Going back a screen puts the address back as it was, and is no new link.
  addEventListener("hashchange", ({ newURL }) => newURL === location.href && location.reload());
  forgetWhenOutdated(parts.game, parts.library, ids);
}

// Opens the page's link, and makes links to share. `src/link/` has their format.

import { adoptedLink, scriptsInLink } from "../luamino.js";
import { copy, onClick } from "../page.js";
import { scriptOf } from "./library.js";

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

/** @param {import("../main.js").Parts} parts */
async function copyLink({ game, library, workers, panel }) {
  await panel.settle();
  const bare = game.send((shell) => shell.shareLink());
  const named = new URLSearchParams(bare);
  const names = [...named.getAll("pack"), ...named.getAll("mod")];
  const own = names.flatMap((name) => library.named(name) ?? []);
  const scripts = library.list().map(scriptOf);
  const whole = own.length > 0 ? await workers.run("link", { scripts, link: bare }) : bare;
  const link = `${location.origin}${location.pathname}#${whole}`;

  const carried = named.has("replay") ? ["the replay"] : own.map(({ heading }) => heading.name);
  const isBroken = own.some(({ heading: { vetted } }) => !vetted?.loads || vetted.runsAway);
  const notice = [
    carried.length > 0 ? `Link copied, with ${list(carried)} in it.` : "Link copied.",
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

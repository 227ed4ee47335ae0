// Keeps a room through a reload, and calls the player back to it.

import { withStorage } from "../storage/web-storage.js";

const KEY = "luamino-identity";

/** Returns the secret by which rooms know this tab. It lasts as long as the tab. */
export function identity() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const kept = withStorage("sessionStorage", (session) => {
    if (!session.getItem(KEY)) session.setItem(KEY, fresh);
    return session.getItem(KEY);
  });
  return kept ?? fresh;
}

/** @param {import("./game.js").Game} game */
export function connectRoom(game) {
  const title = document.title;
  /** @type {string | null} */
  let shown = null;
  game.watch(({ room, call, screen }) => {
    document.title = call ? `${call} · ${title}` : title;
    // After an error the address stays, so that a reload tries the room again.
    if (room === shown || (!room && screen === "error")) return;
    shown = room;
    history.replaceState(null, "", room ? `${location.pathname}#join=${room}` : location.pathname);
  });
}

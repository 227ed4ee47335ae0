// Has the browser's Back go back a screen. It leaves the site only from the first.

/** The state of the history's entry under the one that the game adds. */
const BENEATH = "beneath the game";

/** @param {import("./game.js").Game} game */
export function connectBack(game) {
  // In a frame, the history is the outer page's.
  if (window !== top) return;
  let [hasEntry, isAtTitle, address] = [false, true, location.href];
  game.watch(({ screen }) => {
    [isAtTitle, address] = [screen === "title", location.href];
    if (isAtTitle || hasEntry) return;
    history.replaceState(BENEATH, "");
    history.pushState(null, "");
    hasEntry = true;
  });
  addEventListener("popstate", ({ state }) => {
    if (state !== BENEATH) return;
    hasEntry = false;
    history.replaceState(null, "", address);
    if (isAtTitle) history.back();
    else game.goBack();
  });
}

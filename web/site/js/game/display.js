// What the browser decides about the picture: full screen, and when the canvas must be drawn again.

import { wantsFonts } from "../luamino.js";
import { canvas, element, focusGame, toast } from "../page.js";
import { fetchWholeFonts } from "../site.js";

const play = element("play", HTMLElement);
const isFullscreen = () => document.fullscreenElement === play;
/** Whether the game has asked to leave, and so needs no telling. */
let isLeaving = false;
let onRefusal = () => {};

/** @param {boolean} wanted */
export async function setFullscreen(wanted) {
  if (wanted === isFullscreen()) return;
  isLeaving = !wanted;
  try {
    await (wanted ? play.requestFullscreen() : document.exitFullscreen());
  } catch {
    // It is refused unless the player has just asked for it, and some browsers have none.
    setTimeout(() => onRefusal());
  }
}

/** @param {import("./game.js").Game} game */
export function connectDisplay(game) {
  onRefusal = () => game.send((shell) => shell.followFullscreen(isFullscreen(), false));
  document.addEventListener("fullscreenchange", () => {
    game.send((shell) => shell.followFullscreen(isFullscreen(), !isFullscreen() && !isLeaving));
    isLeaving = false;
    focusGame();
  });

  const repaint = () => game.send((shell) => shell.repaint());
  canvas.addEventListener("contextrestored", repaint);

  /** @type {Promise<unknown> | undefined} */
  let fonts;
  game.watch(() => {
    if (!wantsFonts()) return;
    fonts ??= fetchWholeFonts().then(repaint, () => toast("Some letters could not be fetched."));
  });
}

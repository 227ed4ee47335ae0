// The mouse, taps on the game, and the touch controls.

import { canvas, element, focusGame } from "../page.js";

const PIXELS_PER_NOTCH = 100;
const LINES_PER_NOTCH = 3;

/** @param {import("./game.js").Game} game */
export function connectPointer(game) {
  /**
   * @param {"press" | "touch" | "move" | "release" | "cancel"} phase
   * @param {MouseEvent} event
   */
  const send = (phase, { offsetX, offsetY }) => {
    const scale = canvas.width / canvas.clientWidth;
    game.send((shell) => shell.pointer(phase, offsetX * scale, offsetY * scale));
  };
  /**
   * Only the first finger is the pointer.
   * @param {"pointerdown" | "pointermove" | "pointerup" | "lostpointercapture"} type
   * @param {(event: PointerEvent) => void} listen
   */
  const on = (type, listen) =>
    canvas.addEventListener(type, (event) => event.isPrimary && listen(event));

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    // A finger takes the keyboard only as it lifts, since it may be scrolling the page.
    if (event.pointerType !== "touch") focusGame();
    send(event.pointerType === "touch" ? "touch" : "press", event);
  });
  on("pointermove", (event) => {
    // A page that loads under a resting pointer must not have its focus moved by that.
    if (event.buttons || event.movementX || event.movementY) send("move", event);
  });
  on("pointerup", (event) => {
    if (event.pointerType === "touch") focusGame();
    send("release", event);
  });
  on("lostpointercapture", (event) => send("cancel", event));
  canvas.addEventListener("click", (event) => {
    // A screen reader clicks with no pointer.
    if (event.detail !== 0 || event.pointerType) return;
    focusGame();
    send("press", event);
    send("release", event);
  });
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return;
    // Over the title, the page round the game still scrolls too.
    if (canvas.dataset.screen !== "title") event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const notches = event.deltaY / (isInPixels ? PIXELS_PER_NOTCH : LINES_PER_NOTCH);
    game.send((shell) => shell.wheel(notches));
  });
}

/**
 * @param {import("./game.js").Game} game
 * @param {HTMLElement} button with a game's key in `data-key`, a keyboard's in `data-code`, or a
 *   `data-aid`
 * @returns {() => void} lets go of it
 */
function connectButton(game, button) {
  const { key, aid, code = "" } = button.dataset;
  const set = (/** @type {boolean} */ down) => {
    if (button.classList.contains("down") === down) return;
    button.classList.toggle("down", down);
    game.send((shell) => {
      if (key) shell.touch(key, down);
      else if (code && down) shell.keyDown(code);
      else if (code) shell.keyUp(code);
      else if (down && aid === "undo") shell.undo();
      else if (down) shell.hint();
    });
  };
  button.tabIndex = -1;
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    focusGame();
    set(true);
  });
  button.addEventListener("lostpointercapture", () => set(false));
  // A screen reader presses with no pointer.
  button.addEventListener("click", (event) => {
    if (event.detail === 0 && !event.pointerType) [true, false].forEach(set);
  });
  // Neither event may take the focus from the game, which would pause it.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  return () => set(false);
}

/** @param {import("./game.js").Game} game */
export function connectTouch(game) {
  const buttons = element("touch", HTMLElement).querySelectorAll("button");
  buttons.forEach((button) => connectButton(game, button));

  /** @type {(() => void)[]} */
  const releases = [];
  const extraButton = (/** @type {{ name: string, label: string }} */ { name, label }) => {
    const button = document.createElement("button");
    button.dataset.key = name;
    button.textContent = label;
    releases.push(connectButton(game, button));
    return button;
  };
  let shown = "";
  game.watch(({ extra_keys, touch, has_drop }) => {
    document.body.classList.toggle("in-play", Boolean(touch));
    document.body.classList.toggle("has-pad", Boolean(touch?.has_pad));
    document.body.classList.toggle("has-aids", Boolean(touch?.has_aids));
    // The hidden button keeps its place, so that the others stay under the thumbs.
    element("touch-drop", HTMLElement).style.visibility = has_drop ? "" : "hidden";
    if (shown === JSON.stringify(extra_keys)) return;
    shown = JSON.stringify(extra_keys);
    // A script can change the keys in play, and a held button that is removed never releases.
    releases.splice(0).forEach((release) => release());
    element("touch-extras", HTMLElement).replaceChildren(...extra_keys.map(extraButton));
  });
}

// The keyboard, which is the game's unless one of the page's own controls has it.

import { canvas, downloadPicture } from "../page.js";

const BROWSERS_KEYS = ["Tab", "F5"];

function gameHasKeyboard() {
  const isFocused = (/** @type {Element} */ part) => part === document.activeElement;
  return [canvas, document.body].some(isFocused) && !document.querySelector("dialog[open]");
}

/** @param {KeyboardEvent} event */
function typedCharacter(event) {
  return [...event.key].length === 1 ? event.key : undefined;
}

/**
 * Ctrl and Alt can be bound in the game, so the arrows and Space work while they are held.
 * @param {KeyboardEvent} event
 */
function isShortcut(event) {
  const modified = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  const isLetter = Boolean(typedCharacter(event)?.trim());
  return event.metaKey || BROWSERS_KEYS.includes(event.code) || (modified && isLetter);
}

/** @param {import("./game.js").Game} game */
export function connectKeyboard(game) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !gameHasKeyboard() || isShortcut(event)) return;
    event.preventDefault();
    if (event.code === "F12" && !event.repeat) downloadPicture("luamino", canvas);
    const typed = typedCharacter(event);
    // With Shift, only a letter is still what its key has printed on it.
    const label = event.shiftKey ? typed?.match(/\p{L}/u)?.[0] : typed;
    game.send((shell) => {
      shell.keyDown(event.code, label);
      if (typed) shell.text(typed);
    });
  });
  addEventListener("keyup", (event) => game.send((shell) => shell.keyUp(event.code)));
  addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text").trim();
    if (pasted && gameHasKeyboard()) game.send((shell) => shell.text(pasted));
  });

  const setFocus = (/** @type {boolean} */ focused) => game.send((shell) => shell.focus(focused));
  addEventListener("blur", () => setFocus(false));
  addEventListener("focus", () => setFocus(gameHasKeyboard()));
  addEventListener("focusin", () => setFocus(gameHasKeyboard()));
  document.addEventListener("visibilitychange", () => {
    setFocus(!document.hidden && gameHasKeyboard());
  });
}

// A field of the page's own, so that a phone types and pastes with its own keyboard.

import { element, focusGame } from "../page.js";

/** @param {import("./game.js").Game} game */
export function connectTyping(game) {
  const [form, input] = [element("typing", HTMLFormElement), element("typed", HTMLInputElement)];
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    game.send((shell) => {
      shell.fieldText(input.value);
      [true, false].forEach((down) => shell.touch("drop", down));
    });
  });
  form.addEventListener("reset", () => game.goBack());

  let heading = "";
  game.watch(({ field }) => {
    if (heading === (field?.heading ?? "")) return;
    heading = field?.heading ?? "";
    form.hidden = !field;
    if (!field) return focusGame();
    element("typing-heading", HTMLElement).textContent = heading;
    const { text: value, placeholder, keyboard: inputMode } = field;
    const autocapitalize = inputMode === "text" ? "words" : "none";
    Object.assign(input, { value, placeholder, inputMode, autocapitalize }).focus();
  });
}

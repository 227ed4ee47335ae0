// What scripts `print`, under the editor.

import { element, onClick } from "../page.js";

const MAX_LINES = 200;

export class Printed {
  #box = element("printed", HTMLElement);
  #text = element("printed-text", HTMLElement);
  /** @type {string[]} */
  #lines = [];

  constructor() {
    onClick("clear-printed", () => this.clear());
  }

  /** @param {string[]} lines */
  add(lines) {
    if (lines.length === 0) return;
    const text = this.#text;
    const isAtEnd = text.scrollHeight - text.scrollTop - text.clientHeight < 8;
    this.#lines = [...this.#lines, ...lines].slice(-MAX_LINES);
    text.textContent = this.#lines.join("\n");
    this.#box.hidden = false;
    if (isAtEnd) text.scrollTop = text.scrollHeight;
  }

  clear() {
    this.#lines = [];
    this.#text.textContent = "";
    this.#box.hidden = true;
  }
}

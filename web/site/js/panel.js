// Opens and closes the studio, whose code is fetched only when it is first wanted.

import { attempt, element, focusGame, onClick } from "./page.js";
import { withStorage } from "./storage/web-storage.js";

/** The `sessionStorage` key that keeps the studio open in this tab through a reload. */
const KEY = "luamino-studio";

const studio = element("studio", HTMLElement);
const toggle = element("to-studio", HTMLElement);

/** Fires `change` when it opens, closes or shows another script. */
export class Panel extends EventTarget {
  #parts;
  /** @type {Promise<import("./studio/studio.js").Studio> | undefined} */
  #studio;
  /** The script on the screen, or an empty string while the studio is closed. */
  shownId = "";
  /** The game that was chosen when that script came on the screen. */
  shownWith = "";

  /** @param {Omit<import("./main.js").Parts, "panel">} parts */
  constructor(parts) {
    super();
    this.#parts = { ...parts, panel: this };
    onClick("to-studio", async () => {
      if (!studio.hidden) return this.#close();
      (await this.open()).focus();
      studio.scrollIntoView();
    });
  }

  /** Reopens the studio if it was open before a reload. */
  reopen() {
    const id = withStorage("sessionStorage", (session) => session.getItem(KEY));
    if (id) attempt(() => this.open(id));
  }

  #load() {
    this.#studio ??= import("./studio/studio.js").then(({ Studio }) => Studio.open(this.#parts));
    return this.#studio.catch((error) => {
      this.#studio = undefined;
      throw new Error(`the editor could not be fetched: ${error.message}`);
    });
  }

  /** @param {string} [id] of the script to show; if there is none such, the rules of the chosen game */
  async open(id) {
    const opened = await this.#load();
    const isThere = this.#parts.library.list().some(({ heading }) => heading.id === id);
    const shown = id && isThere ? id : opened.chosenRules();
    this.#show(true);
    opened.show(shown);
    return opened;
  }

  /** @param {import("./studio/starts.js").Example} example from the manual */
  async tryExample(example) {
    const opened = await this.#load();
    const place = opened.addExample(example);
    this.#show(true);
    studio.scrollIntoView();
    await opened.tryAt(place);
  }

  /** @param {string} id of the script that the studio shows */
  remember(id) {
    if (studio.hidden || id === this.shownId) return;
    [this.shownId, this.shownWith] = [id, this.#parts.game.ask((shell) => shell.choice())];
    withStorage("sessionStorage", (session) => session.setItem(KEY, id));
    this.dispatchEvent(new Event("change"));
  }

  /** Waits until the game has the latest edit, if that is playable. Returns the verdict on it. */
  async settle() {
    return (await this.#studio)?.settle();
  }

  #close() {
    this.#show(false);
    this.shownId = "";
    withStorage("sessionStorage", (session) => session.removeItem(KEY));
    this.dispatchEvent(new Event("change"));
    focusGame();
  }

  /** @param {boolean} isOpen */
  #show(isOpen) {
    studio.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
  }
}

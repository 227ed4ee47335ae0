// Runs the game: a frame after each event and whenever it asks for one, and none otherwise. A hidden
// tab gets no frames, so there a timer stands in for them.

import { takePrinted } from "../luamino.js";
import { canvas, showFailure } from "../page.js";

/** @typedef {import("../luamino.js").Shell} Shell */

/**
 * What the page shows of the game.
 * @typedef {object} Status
 * @property {string} screen such as `title` or `playing`
 * @property {{ text: string, x: number, y: number }[]} labels all the text on the screen, each with
 *   its middle in the canvas's pixels
 * @property {{ name: string, label: string }[]} extra_keys the keys of this game that have no fixed
 *   touch control
 * @property {{ has_pad: boolean, has_aids: boolean } | null} touch the touch controls that are of
 *   use, while a game is on the screen
 * @property {{ heading: string, text: string, placeholder: string, keyboard: string } | null} field
 *   what the page is to ask for with a field of its own
 * @property {boolean} has_drop whether the drop key does anything in this game
 * @property {string[]} scripts the names of the pack and the mods that are chosen
 * @property {import("../scripts/problems.js").Problem[]} problems the error that is showing, and the
 *   warnings of a script that has been edited
 * @property {string | null} room the room that the player is in, as the `join` of a link
 * @property {string | null} call a few words that call the player back to a tab that is hidden
 * @property {string[]} printed what scripts have printed since the last status
 */

const FRAME_MILLISECONDS = 20;
const STATUS_MILLISECONDS = 100;
/** The most device pixels per CSS pixel. More would cost more to draw than they add. */
const MAX_SCALE = 2;

/**
 * @param {() => void} update
 * @returns {() => void} calls it off
 */
function schedule(update) {
  if (document.hidden) return clearTimeout.bind(window, window.setTimeout(update));
  return cancelAnimationFrame.bind(window, requestAnimationFrame(update));
}

export class Game {
  /** @type {Shell | null} */
  #shell;
  /** @type {((status: Status) => void)[]} */
  #watchers = [];
  #size = "";
  /** @type {(() => void) | null} calls off the update that has been asked for */
  #cancelUpdate = null;
  #wakeTimer = 0;
  #statusTimer = 0;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.watch(({ screen, labels }) => {
      canvas.dataset.screen = screen;
      // Screen readers read what is inside a canvas.
      canvas.textContent = labels.map(({ text }) => text).join("\n");
      // A program that works the page needs to know where to click.
      Object.assign(canvas, { labels });
    });
    new ResizeObserver(() => this.#resize()).observe(canvas);
    addEventListener("resize", () => this.#resize());
    this.#resize();
    document.addEventListener("visibilitychange", () => this.#followVisibility());
    this.#followVisibility();
  }

  #followVisibility() {
    this.#cancelUpdate?.();
    this.#cancelUpdate = null;
    this.send((shell) => shell.outOfSight(document.hidden));
  }

  /**
   * Calls into the game, and draws the outcome.
   * @template T
   * @param {(shell: Shell) => T} call
   */
  send(call) {
    this.#cancelUpdate ??= schedule(() => this.#update());
    return this.ask(call);
  }

  /** Does what Esc does. */
  goBack() {
    this.send((shell) => {
      shell.keyDown("Escape");
      shell.keyUp("Escape");
    });
  }

  /** @param {(status: Status) => void} watcher told soon after each frame */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Calls into the game, and draws nothing. After a trap, the module's memory cannot be trusted, so
   * it is never called again. A plain error is only a refusal, for the caller to show.
   * @template T
   * @param {(shell: Shell) => T} call
   * @returns {T}
   */
  ask(call) {
    if (!this.#shell) throw new DOMException("the game has stopped", "AbortError");
    try {
      return call(this.#shell);
    } catch (error) {
      if (!(error instanceof Error) || error.name !== "Error") {
        this.#shell = null;
        showFailure(`Luamino has stopped: ${error}\nReload the page to start again.`);
      }
      throw error;
    }
  }

  #resize() {
    const scale = Math.min(devicePixelRatio, MAX_SCALE);
    const { width, height } = canvas.getBoundingClientRect();
    const size = [width, height, scale].join();
    if (size === this.#size) return;
    this.#size = size;
    this.send((shell) =>
      shell.resize(Math.round(width * scale), Math.round(height * scale), scale),
    );
  }

  #update() {
    this.#cancelUpdate = null;
    clearTimeout(this.#wakeTimer);
    const wait = this.ask((shell) => shell.update());
    const wake = () => this.send(() => {});
    if (wait !== undefined && wait <= FRAME_MILLISECONDS) wake();
    else if (wait !== undefined)
      this.#wakeTimer = window.setTimeout(wake, wait - FRAME_MILLISECONDS);
    this.#statusTimer ||= window.setTimeout(() => this.#report(), STATUS_MILLISECONDS);
  }

  #report() {
    this.#statusTimer = 0;
    const status = this.ask((shell) => ({ ...JSON.parse(shell.status()), printed: takePrinted() }));
    this.#watchers.forEach((watcher) => watcher(status));
  }
}

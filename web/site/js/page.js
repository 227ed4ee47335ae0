// The parts of the page that several modules use. Text goes into the page as text, never as HTML.

import { element, make } from "./dom.js";

export { element, make };

const TOAST_MILLISECONDS = 4000;

/**
 * Sets a button's action, and shows a message if the action fails.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  element(id, HTMLElement).addEventListener("click", perClick(action));
}

/**
 * Returns a listener for clicks, which takes a double click as one.
 * @param {() => unknown} action
 */
export function perClick(action) {
  return (/** @type {MouseEvent} */ event) => event.detail < 2 && attempt(action);
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!isAbort(error)) toast(sentence(error));
  }
}

/** @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function sentence(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
}

/**
 * @param {string} name
 * @param {Uint8Array | Blob | string} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents.slice()]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} name with no ending
 * @param {HTMLCanvasElement} picture
 */
export function downloadPicture(name, picture) {
  picture.toBlob((png) => png && download(`${name}.png`, png));
}

export const canvas = element("screen", HTMLCanvasElement);

export function focusGame() {
  canvas.focus({ preventScroll: true });
}

export function showGame() {
  element("cover", HTMLElement).hidden = true;
  document.body.classList.add("running");
}

/**
 * Shows a message in place of the game.
 * @param {string} message
 */
export function showFailure(message) {
  element("cover-text", HTMLElement).textContent = message;
  element("progress", HTMLElement).hidden = true;
  element("cover", HTMLElement).hidden = false;
}

let toastTimer = 0;

/**
 * Shows a message for as long as it takes to read.
 * @param {string} message
 * @param {string} [link] selected for copying, and shown until the player goes elsewhere
 */
export function toast(message, link) {
  const box = element("toast", HTMLElement);
  const hide = () => box.replaceChildren();
  clearTimeout(toastTimer);
  // Anything outside an open dialog is neither seen nor read out.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const home = dialog ?? element("play", HTMLElement);
  if (box.parentNode !== home) home.append(box);
  box.replaceChildren(message);
  if (link) {
    const field = make("input", { value: link, readOnly: true, ariaLabel: "The link" });
    box.append(field);
    field.focus();
    field.select();
    field.addEventListener("blur", () => setTimeout(hide), { once: true });
  } else {
    toastTimer = window.setTimeout(hide, TOAST_MILLISECONDS + 40 * message.length);
  }
}

/**
 * @param {string} link
 * @param {string} notice what to say once it is on the clipboard
 */
export async function copy(link, notice) {
  try {
    await navigator.clipboard.writeText(link);
    toast(notice);
  } catch {
    toast(notice.replace("Link copied", "Copy this link"), link);
  }
}

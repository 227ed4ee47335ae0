// The parts of the page that several modules use. Text goes into the page as text, never as HTML.

const TOAST_MILLISECONDS = 5000;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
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
 * Puts a message in the game's place.
 * @param {string} message
 */
export function showFailure(message) {
  element("cover-text", HTMLElement).textContent = message;
  element("progress", HTMLElement).hidden = true;
  element("cover", HTMLElement).hidden = false;
}

let toastTimer = 0;

/**
 * Shows a message for a while.
 * @param {string} message
 * @param {string} [link] selected for copying, and shown until the player goes elsewhere
 */
export function toast(message, link) {
  const box = element("toast", HTMLElement);
  const field = element("toast-link", HTMLInputElement);
  const hide = () => (box.hidden = true);

  clearTimeout(toastTimer);
  box.hidden = false;
  element("toast-text", HTMLElement).textContent = message;
  field.hidden = !link;
  if (link) {
    field.value = link;
    field.focus();
    field.select();
    field.addEventListener("blur", hide, { once: true });
  } else {
    toastTimer = window.setTimeout(hide, TOAST_MILLISECONDS);
  }
}

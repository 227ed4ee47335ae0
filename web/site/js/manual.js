// Shows the manual beside the game. It is a site of its own, in `manual/`, which is fetched only
// when it is wanted.

import { attempt, element, focusGame, make } from "./page.js";
import { get } from "./site.js";
import { withStorage } from "./storage/web-storage.js";

/** The `sessionStorage` key that keeps the manual's page open in this tab through a reload. */
const KEY = "luamino-manual";

const pane = element("manual", HTMLElement);
const toggle = element("to-manual", HTMLAnchorElement);
const frame = make("iframe", { id: "manual-frame", title: "The manual" });

/** @param {boolean} isOpen */
function show(isOpen) {
  pane.hidden = !isOpen;
  toggle.ariaExpanded = String(isOpen);
  const address = frame.contentWindow?.location.href;
  withStorage("sessionStorage", (session) =>
    isOpen && address ? session.setItem(KEY, address) : session.removeItem(KEY),
  );
}

/** @param {string} [address] with none, the manual is where it was left */
function open(address) {
  show(true);
  if (address || !frame.isConnected) frame.src = address ?? toggle.href;
  if (!frame.isConnected) pane.append(frame);
}

/**
 * @param {import("./panel.js").Panel} panel
 * @param {string} id
 */
async function tryExample(panel, id) {
  /** @type {Record<string, import("./studio/starts.js").Example>} */
  const examples = await (await get("manual/examples.json")).json();
  if (!Object.hasOwn(examples, id)) throw new Error(`the manual has no example ${id}`);
  await panel.tryExample(examples[id]);
}

/** Closes the manual if it covers the game, as it does where there is no room beside it. */
function makeRoom() {
  if (getComputedStyle(pane).position !== "static") show(false);
}

/** @param {import("./panel.js").Panel} panel */
export function connectManual(panel) {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-manual]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link === toggle && !pane.hidden) return show(false);
    open(link.hash || !frame.isConnected ? link.href : undefined);
    frame.focus();
  });

  // `js/manual/main.js` sends these from inside the frame.
  frame.addEventListener("turn", () => show(true));
  frame.addEventListener("close", () => (show(false), focusGame()));
  frame.addEventListener("try", (event) => {
    attempt(() => tryExample(panel, /** @type {CustomEvent} */ (event).detail).then(makeRoom));
  });
  panel.addEventListener("change", makeRoom);

  const address = withStorage("sessionStorage", (session) => session.getItem(KEY));
  if (address?.startsWith(new URL(".", toggle.href).href)) open(address);

  // The manual, in a tab of its own, links here.
  const example = new URLSearchParams(location.hash.slice(1)).get("try");
  if (example === null) return;
  history.replaceState(null, "", location.pathname);
  attempt(() => tryExample(panel, example));
}

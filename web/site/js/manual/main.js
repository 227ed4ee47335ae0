// The script of each page of the manual, which is in a tab of its own or in a frame beside the game.

import { element, make } from "../dom.js";
import { search } from "./search.js";

const field = element("search", HTMLInputElement);
const [found, results] = [element("found", HTMLElement), element("results", HTMLElement)];

/** @param {import("./search.js").Entry} entry */
function item({ link, title, place, text }) {
  const href = new URL(link, import.meta.url).href;
  const parts = [make("b", {}, title), make("small", {}, place), make("span", {}, text)];
  return make("li", {}, make("a", { href }, ...parts));
}

async function showResults() {
  const [query, tally] = [field.value, element("tally", HTMLElement)];
  found.hidden = !query.trim();
  if (found.hidden) return;
  try {
    const entries = await search(query);
    if (query !== field.value) return;
    results.replaceChildren(...entries.map(item));
    tally.textContent = entries.length > 0 ? "" : `Nothing matches “${query}”.`;
    scrollTo(0, 0);
  } catch (error) {
    tally.textContent = `The search could not be fetched: ${/** @type {Error} */ (error).message}.`;
  }
}

function endSearch() {
  field.value = "";
  found.hidden = true;
}

field.addEventListener("input", showResults);
field.addEventListener("keydown", async ({ key }) => {
  if (key !== "Enter") return;
  await showResults();
  if (!found.hidden) results.querySelector("a")?.click();
});
// A result may be on this page, which must show again before the browser scrolls to it.
results.addEventListener("click", endSearch);
addEventListener("hashchange", () => {
  if (found.hidden) return;
  endSearch();
  document.querySelector(":target")?.scrollIntoView();
});

/**
 * Tells the game's page, in `js/manual.js`, what the reader does.
 * @param {Element} frame
 */
function connectFrame(frame) {
  /** @type {(type: string, detail?: string) => void} */
  const tell = (type, detail) => void frame.dispatchEvent(new CustomEvent(type, { detail }));
  const leave = element("leave", HTMLElement);
  leave.textContent = "Close";
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[target=luamino]");
    if (!(link instanceof HTMLElement)) return;
    event.preventDefault();
    if (event.detail < 2) tell(link === leave ? "close" : "try", link.dataset.example);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && found.hidden && tell("close"));
  addEventListener("hashchange", () => tell("turn"));
  tell("turn");
}

if (frameElement?.id === "manual-frame") connectFrame(frameElement);

// Files in and out: drops, the Open button, and replays to download.

import { element, focusGame, toast } from "./page.js";

/** No pack or replay that the game accepts is larger. */
const LARGEST_FILE = 65 << 20;

/**
 * @param {import("./game.js").Game} game
 * @param {File | undefined} file
 */
async function open(game, file) {
  if (!file) return;
  if (file.size > LARGEST_FILE) return toast(`${file.name} is too large for a pack or a replay.`);
  const contents = await file.arrayBuffer().catch(() => null);
  if (!contents) return toast(`Cannot read ${file.name}. A page can open a file, but no folder.`);
  focusGame();
  game.send((shell) => shell.open(file.name, new Uint8Array(contents)));
}

/** @param {import("./game.js").Game} game */
function connectDrops(game) {
  const hint = element("drop-hint", HTMLElement);
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");

  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) hint.hidden = true;
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hint.hidden = true;
    open(game, event.dataTransfer?.files[0]);
  });
}

/** @param {import("./game.js").Game} game */
export function connectFiles(game) {
  connectDrops(game);

  const picker = element("picker", HTMLInputElement);
  element("open", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    await open(game, picker.files?.[0]);
    picker.value = "";
  });

  element("save-replay", HTMLElement).addEventListener("click", () => {
    const refusal = game.send((shell) => shell.downloadReplay());
    if (refusal) toast(refusal);
  });
}

// Loads the game, and connects the page to it.

import { connectBack } from "./game/back.js";
import { connectDisplay } from "./game/display.js";
import { Game } from "./game/game.js";
import { connectGamepads } from "./game/gamepad.js";
import { Host } from "./game/host.js";
import { connectKeyboard } from "./game/keyboard.js";
import { connectPointer, connectTouch } from "./game/pointer.js";
import { connectRoom, identity } from "./game/room.js";
import { connectTyping } from "./game/typing.js";
import { load } from "./load.js";
import { Shell } from "./luamino.js";
import { connectManual } from "./manual.js";
import { keepOffline, activateWaitingRelease } from "./offline.js";
import { element, focusGame, showFailure, showGame, toast } from "./page.js";
import { Panel } from "./panel.js";
import { beginChecks, connectChecks } from "./scripts/checks.js";
import { connectFiles } from "./scripts/files.js";
import { Library } from "./scripts/library.js";
import { adoptLink, connectLinks } from "./scripts/link.js";
import { Stage } from "./scripts/stage.js";
import { FileStore } from "./storage/store.js";
import { connectStorageWarnings } from "./storage/warnings.js";
import { Workers } from "./workers.js";

/**
 * @typedef {object} Parts
 * @property {Game} game
 * @property {Host} host
 * @property {FileStore} files
 * @property {import("./luamino.js").Scripts} site
 * @property {Library} library
 * @property {Stage} stage
 * @property {Workers} workers
 * @property {Panel} panel
 */

/**
 * @param {Game} game
 * @param {Host} host
 */
function connectGame(game, host) {
  host.socket.connect(game);
  connectDisplay(game);
  connectKeyboard(game);
  connectPointer(game);
  connectTouch(game);
  connectGamepads(game, host.speaker);
  connectRoom(game);
  connectTyping(game);

  // A browser may discard a hidden page without any further event.
  const save = () => {
    try {
      game.send((shell) => shell.close());
    } finally {
      host.files.writeJournal();
    }
  };
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  host.files.addEventListener("change", () => game.send((shell) => shell.filesChanged()));

  // After a click on a button the keyboard returns to the game, but not after a key press.
  const giveBackKeyboard = (/** @type {MouseEvent} */ event) => event.detail > 0 && focusGame();
  element("actions", HTMLElement).addEventListener("click", giveBackKeyboard, { capture: true });
}

async function start() {
  activateWaitingRelease();
  const { kit, site } = await load();
  const workers = new Workers(kit);
  const reserved = JSON.parse(site.list()).map((/** @type {{ name: string }} */ it) => it.name);
  const [library, files] = await Promise.all([Library.open(reserved), FileStore.open()]);
  const stage = new Stage(site, library, workers);
  const { link, ids, notice } = adoptLink(library);
  await beginChecks(stage, link);

  const host = new Host(workers, files, (scripts) => {
    scripts.forEach((script) => library.adopt(script));
    return stage.vetAll();
  });
  const byTouch = matchMedia("(pointer: coarse)").matches;
  const shell = new Shell(host, stage.scripts(), link, byTouch, identity());
  showGame();
  const game = new Game(shell);
  stage.connect(game);
  connectGame(game, host);

  const panel = new Panel({ game, host, files, site, library, stage, workers });
  const parts = { game, host, files, site, library, stage, workers, panel };
  connectFiles(parts);
  connectLinks(parts, ids);
  connectBack(game);
  connectStorageWarnings(parts);
  connectChecks(parts, link);
  panel.reopen();
  connectManual(panel);
  if (notice) toast(`${notice} ${library.store.failure}`);

  // In an iframe, the outer page keeps the keyboard until the game is clicked.
  if (window === top) focusGame();
  keepOffline();
}

start().catch((error) => {
  showFailure(`Luamino could not start: ${error.message}\nReload the page to try again.`);
  throw error;
});

// Loads the game, and connects the page to it.

import { Editor, savedDraft } from "./editor.js";
import { connectFiles } from "./files.js";
import { Game } from "./game.js";
import { connectGamepads } from "./gamepad.js";
import { Host } from "./host.js";
import { connectKeyboard } from "./keyboard.js";
import { connectLinks, readLink } from "./link.js";
import { load } from "./load.js";
import { Shell } from "./luamino.js";
import { focusGame, showFailure, showGame } from "./page.js";
import { connectPointer, connectTouch } from "./pointer.js";

async function start() {
  const { scripts, example } = await load();
  const link = readLink();
  const script = link.script ?? savedDraft() ?? example;
  const byTouch = matchMedia("(pointer: coarse)").matches;
  const host = new Host();
  const shell = new Shell(host, scripts, script, JSON.stringify(link.parameters), byTouch);

  showGame();
  const game = new Game(shell);
  const editor = new Editor(game, script, example);
  host.socket.connect(game);
  connectKeyboard(game);
  connectPointer(game);
  connectTouch(game);
  connectGamepads(game);
  connectFiles(game);
  connectLinks(game, editor);

  // A browser may discard a page that is out of sight with no further word.
  const save = () => game.send((shell) => shell.close());
  addEventListener("pagehide", save);
  addEventListener("pagehide", () => game.send((shell) => shell.hangUp()));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) save();
  });

  // A frame leaves the keyboard to the page round it, until it is clicked.
  if (window === top) focusGame();
}

start().catch((error) => {
  showFailure(`Luamino could not start: ${error.message}\nReload the page to try again.`);
  throw error;
});

// The panel in which one script is edited. The game restarts with each playable change.

import { checkScript } from "../luamino.js";
import { attempt, element, focusGame, isAbort, onClick, sentence, toast } from "../page.js";
import { ENTRY_FILE, TESTS_FILE, scriptOf } from "../scripts/library.js";
import { locate } from "../scripts/problems.js";
import { isPlayable } from "../scripts/stage.js";
import { get } from "../site.js";
import { Editor } from "./editor.js";
import { openHistory } from "./history.js";
import { openList } from "./list.js";
import { Printed } from "./printed.js";
import { addExample, chosenRules } from "./starts.js";
import { showTabs } from "./tabs.js";
import { Tools } from "./tools.js";
import { Types } from "./types.js";
import { showVerdict } from "./verdict.js";

/** @typedef {import("../main.js").Parts} Parts */
/** @typedef {import("../scripts/database.js").Files} Files */
/** @typedef {import("../scripts/problems.js").Problem} Problem */

const TYPING_PAUSE_MILLISECONDS = 500;

export class Studio {
  #parts;
  #editor;
  #tools;
  #printed = new Printed();
  #id = "";
  #path = ENTRY_FILE;
  /** The time of the version that the verdict is for, or is awaited for. */
  #time = 0;
  /** @type {import("../scripts/problems.js").Verdict | null} */
  #verdict = null;
  /** @type {{ tools: Problem[], game: Problem[] }} besides the verdict's */
  #problems = { tools: [], game: [] };
  /** @type {string[]} */
  #chosen = [];
  #hasEdited = false;
  #timer = 0;
  /** Whether the game is to start again once the timer has run out. */
  #restarts = false;
  /** Counts the verdicts that have been waited for, so that a late one is known. */
  #waits = 0;
  #isStopped = false;
  /** @type {Promise<boolean> | undefined} whether the game has taken the script */
  #outcome;

  /** @param {Parts} parts */
  static async open(parts) {
    return new Studio(parts, new Types(await (await get("annotations.json")).json()));
  }

  /**
   * @param {Parts} parts
   * @param {Types} types
   */
  constructor(parts, types) {
    const { game, library, stage } = (this.#parts = parts);
    const callbacks = {
      allows: (/** @type {string} */ text) => this.#allows(text),
      changed: (/** @type {string} */ text, /** @type {number} */ cut) =>
        this.#change(() => library.edit(this.#id, this.#filesWith(text), cut)),
      play: () => attempt(() => this.#play(false)),
    };
    this.#editor = new Editor(element("code", HTMLElement), callbacks, types);
    this.#tools = new Tools(parts, {
      subject: () => stage.subject(this.#id),
      report: (found) => {
        this.#problems.tools = found;
        this.#showProblems();
      },
      print: (lines) => this.#printed.add(lines),
      addTests: (text) => {
        this.#replace({ ...this.#script.files, [TESTS_FILE]: text });
        this.#goTo(TESTS_FILE);
      },
    });

    onClick("stop", () => stage.stop(this.#id));
    onClick("run", () => this.#play(false));
    onClick("watch", () => this.#play(true));
    onClick("scripts", () => openList(parts, (id) => this.show(id)));
    onClick("history", () => openHistory(library, this.#id, (files) => this.#replace(files)));
    onClick("reset", async () => {
      this.#replace((await library.store.versions(this.#id))[0].files);
      toast("This is the first version again. What you had is under History.");
    });
    library.addEventListener("change", () => this.#id && this.show(this.#id));
    library.store.addEventListener("change", () => this.#showProblems());
    addEventListener(
      "beforeunload",
      (event) => this.#hasEdited && library.store.failure && event.preventDefault(),
    );
    addEventListener("keydown", (event) => this.#onKey(event));
    game.watch((status) => this.#follow(status));
  }

  /**
   * Ctrl+S would have the browser save the page.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const { library, panel } = this.#parts;
    const isSave = (event.ctrlKey || event.metaKey) && !event.altKey && /^s$/i.test(event.key);
    if (!isSave || !panel.shownId) return;
    event.preventDefault();
    toast(library.store.failure || "Saved. Your script is stored as you type.");
  }

  /** Returns the id of the chosen game's script, making a copy of its rules if need be. */
  chosenRules() {
    return chosenRules(this.#parts);
  }

  /** @param {import("./starts.js").Example} example */
  addExample(example) {
    return addExample(this.#parts, example);
  }

  /**
   * Shows an example, and plays it or runs its test.
   * @param {import("./starts.js").Place} place
   */
  async tryAt({ id, path, line }) {
    this.show(id);
    this.#goTo(path, line);
    this.#awaitVerdict(true);
    if (path === TESTS_FILE) this.#tools.run("test");
    await this.settle();
  }

  get #script() {
    return scriptOf(this.#parts.library.get(this.#id));
  }

  /** @param {string} [id] if it is absent or gone, the last one changed is shown */
  show(id = this.#id) {
    const all = this.#parts.library.list().sort((a, b) => b.version.time - a.version.time);
    const entry = all.find((it) => it.heading.id === id) ?? all[0];
    const { heading, version } = entry;
    if (heading.id !== this.#id) {
      if (this.#timer) attempt(() => this.#parts.stage.vetAll());
      [this.#id, this.#path, this.#time] = [heading.id, ENTRY_FILE, 0];
      this.#printed.clear();
    }
    if (!(this.#path in version.files)) this.#path = ENTRY_FILE;
    this.#parts.panel.remember(this.#id);
    element("script-name", HTMLElement).textContent = heading.name;
    element("script-role", HTMLElement).textContent = heading.role;
    showTabs(
      Object.keys(version.files),
      this.#path,
      () => this.#script.files,
      (files, path) => {
        this.#replace(files);
        this.#goTo(path);
      },
    );
    this.#editor.show(`${this.#id}/${this.#path}`, version.files[this.#path]);
    // A verdict is dropped when a script that this one uses has changed.
    if (version.time !== this.#time || (this.#verdict && !heading.vetted)) {
      this.#time = version.time;
      this.#awaitVerdict(false);
    }
    this.#showProblems();
  }

  focus() {
    this.#editor.focus();
  }

  /**
   * @param {string} path
   * @param {number} [line]
   */
  #goTo(path, line) {
    this.#path = path;
    this.show();
    if (line) this.#editor.focus(line);
  }

  /** @param {string} text of the file that is showing */
  #filesWith(text) {
    return { ...this.#script.files, [this.#path]: text };
  }

  /** @param {string} text */
  #allows(text) {
    try {
      checkScript(JSON.stringify({ ...this.#script, files: this.#filesWith(text) }));
      return true;
    } catch (error) {
      toast(`Nothing was added. ${sentence(error)}`);
      return false;
    }
  }

  /** @param {Files} files */
  #replace(files) {
    if (files === this.#script.files) return;
    this.#change(() => this.#parts.library.replace(this.#id, files));
  }

  /**
   * Makes a change in this tab. Unlike one from another tab, it restarts the game.
   * @param {() => void} make
   */
  #change(make) {
    make();
    this.#hasEdited = true;
    this.#parts.library.store.requestPersistence();
    this.#awaitVerdict(true);
  }

  /** @param {boolean} restarts */
  #awaitVerdict(restarts) {
    this.#waits++;
    this.#isStopped = false;
    this.#tools.clear();
    clearTimeout(this.#timer);
    [this.#verdict, this.#problems] = [null, { tools: [], game: [] }];
    this.#restarts = restarts;
    this.#timer = window.setTimeout(() => attempt(() => this.#vet()), TYPING_PAUSE_MILLISECONDS);
  }

  /** @param {boolean} [byBot] with none, whoever was playing goes on to */
  #vet(byBot) {
    clearTimeout(this.#timer);
    const restarts = byBot !== undefined || this.#restarts;
    [this.#timer, this.#restarts, this.#isStopped] = [0, false, false];
    const [{ game, stage }, wait] = [this.#parts, ++this.#waits];
    const take = (/** @type {import("../scripts/problems.js").Verdict} */ verdict) => {
      if (wait !== this.#waits) throw new DOMException("it is out of date", "AbortError");
      this.#verdict = verdict;
      const takes = restarts && isPlayable(verdict);
      if (restarts) this.#printed.clear();
      if (!verdict.loads) this.#printed.add(verdict.printed);
      if (takes) game.send((shell) => shell.tryScript(verdict.choice, this.#script.name, byBot));
      return takes;
    };
    const stopped = (/** @type {unknown} */ error) => {
      if (wait === this.#waits) [this.#verdict, this.#isStopped] = [null, true];
      throw error;
    };
    this.#outcome = stage
      .vet(this.#id)
      .then(take, stopped)
      .finally(() => this.#showProblems());
    this.#showProblems();
    return this.#outcome;
  }

  /** Waits until the game has the latest edit, if that is playable. Returns the verdict on it. */
  async settle() {
    await (this.#timer ? this.#vet() : this.#outcome)?.catch((error) => {
      if (!isAbort(error)) throw error;
    });
    return this.#verdict;
  }

  /** @param {boolean} byBot */
  async #play(byBot) {
    if (!(await this.#vet(byBot))) return toast("Mend its error first.");
    focusGame();
    scrollTo(0, 0);
  }

  /** @param {import("../game/game.js").Status} status */
  #follow({ scripts, problems, printed }) {
    if (!this.#id) return;
    this.#printed.add(printed);
    const before = JSON.stringify([this.#chosen, this.#problems.game]);
    const isCurrent =
      this.#verdict && isPlayable(this.#verdict) && scripts.includes(this.#script.name);
    // An error stays once its screen has been left, since the script still has it.
    const errors = this.#problems.game.filter(({ severity }) => severity === "error");
    const isOurs = (/** @type {Problem} */ it) => it.file?.endsWith(".lua");
    const fresh = isCurrent ? problems.filter(isOurs) : [];
    [this.#chosen, this.#problems.game] = [scripts, unique([...errors, ...fresh])];
    if (JSON.stringify([this.#chosen, this.#problems.game]) !== before) this.#showProblems();
  }

  #showProblems() {
    const [script, verdict, { tools, game }] = [this.#script, this.#verdict, this.#problems];
    const problems = unique([...tools, ...(verdict?.problems ?? []), ...game]);
    const [isChosen, { store }] = [this.#chosen.includes(script.name), this.#parts.library];
    const [isStopped, canStop] = [this.#isStopped, this.#parts.stage.checking.includes(this.#id)];
    const status = { verdict, problems, isChosen, isStopped, canStop, store };
    showVerdict(status, script, (...place) => this.#goTo(...place));
    const marks = problems.flatMap((problem) => {
      const place = locate(problem, script);
      return place?.path === this.#path ? [{ ...problem, number: place.number }] : [];
    });
    // The editor may be in the middle of the update that led here.
    queueMicrotask(() => this.#editor.mark(marks));
  }
}

/** @param {Problem[]} problems */
function unique(problems) {
  const key = (/** @type {Problem} */ it) => JSON.stringify([it.message, it.file, it.line]);
  return problems.filter((it, at) => problems.findIndex((other) => key(other) === key(it)) === at);
}

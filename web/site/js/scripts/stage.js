// Passes the visitor's scripts to the game, each only after a worker has found no endless loop.

import { attempt, isAbort } from "../page.js";
import { dependents } from "./dependents.js";
import { ENTRY_FILE, scriptOf } from "./library.js";

/** @typedef {import("./library.js").Script} Script */
/** @typedef {import("./library.js").Entry} Entry */
/** @typedef {import("./problems.js").Verdict} Verdict */
/**
 * @typedef {object} Check
 * @property {number} time of the version that is being checked
 * @property {AbortController} stopper
 * @property {boolean} isOutdated whether a script that it uses has changed since it began
 * @property {Promise<Verdict>} verdict
 */

/**
 * Returns a stub that the game gets in place of a script that it must not run.
 * @param {string} why
 * @returns {Script["files"]}
 */
const stub = (why) => ({ [ENTRY_FILE]: `error("${why}", 0)` });
const UNVETTED = stub("it has yet to be checked");
const RUNAWAY = stub("it never ends: the editor shows where");

/** @param {Script} [script] */
const realFiles = (script) =>
  script && ![UNVETTED, RUNAWAY].includes(script.files) ? script.files : undefined;

/** @param {Entry} entry */
export function verdictOn({ heading: { vetted }, version }) {
  return vetted?.time === version.time ? vetted : null;
}

/** Fires `change` as a check begins or ends. */
export class Stage extends EventTarget {
  #site;
  #library;
  #workers;
  /** @type {import("../game/game.js").Game | undefined} */
  #game;
  /** @type {Map<string, Script>} what the game has, by id */
  #given = new Map();
  /** @type {Map<string, Check>} those that are running, by id */
  #checks = new Map();
  /** @type {Map<string, number>} by id, the time of a version whose check the visitor stopped */
  #stopped = new Map();

  /**
   * @param {import("../luamino.js").Scripts} site
   * @param {import("./library.js").Library} library
   * @param {import("../workers.js").Workers} workers
   */
  constructor(site, library, workers) {
    super();
    this.#site = site;
    this.#library = library;
    this.#workers = workers;
    this.#given = this.#playableVersions();
    library.addEventListener("change", () => this.#follow());
  }

  /** @param {import("../game/game.js").Game} game which has been made with `scripts()` */
  connect(game) {
    this.#game = game;
  }

  scripts() {
    return this.#site.with(JSON.stringify([...this.#given.values()]));
  }

  /**
   * Returns the script for the game: the latest version, the last that loaded, or a stub.
   * @param {Entry} entry
   * @returns {Script}
   */
  #playableVersion(entry) {
    const [script, verdict] = [scriptOf(entry), verdictOn(entry)];
    const given = this.#given.get(entry.heading.id);
    const earlier = realFiles(given) && given;
    if (verdict && !verdict.runsAway && (verdict.loads || !earlier)) return script;
    if (earlier) return { ...earlier, name: script.name };
    return { ...script, files: verdict ? RUNAWAY : UNVETTED };
  }

  #playableVersions() {
    return new Map(this.#library.list().map((it) => [it.heading.id, this.#playableVersion(it)]));
  }

  #follow() {
    const times = new Map(this.#library.list().map((it) => [it.heading.id, it.version.time]));
    this.#checks.forEach((check, id) => check.time !== times.get(id) && this.#abort(id));

    const [before, now] = [this.#given, this.#playableVersions()];
    const ids = [...new Set([...before.keys(), ...now.keys()])];
    const pairs = ids.map((id) => [before.get(id), now.get(id)]);
    const changed = pairs.filter(([a, b]) => a?.name !== b?.name || a?.files !== b?.files);
    this.#given = now;
    if (changed.length === 0) return;
    const newNames = Object.fromEntries(
      pairs.flatMap(([a, b]) => (a && b ? [[a.name, b.name]] : [])),
    );
    this.#game?.send((shell) => shell.scriptsChanged(this.scripts(), JSON.stringify(newNames)));

    // One stub in place of another changes no other script's verdict.
    const real = changed.filter(([a, b]) => realFiles(a) || realFiles(b));
    this.#recheck(
      dependents(
        this.#library,
        real.flatMap((pair) => pair.flatMap((it) => it ?? [])),
      ),
    );
  }

  /** @param {string[]} ids of scripts that use one that has changed */
  #recheck(ids) {
    for (const id of ids) {
      const check = this.#checks.get(id);
      if (check) check.isOutdated = true;
      this.#library.forgetVerdict(id);
    }
    if (ids.length > 0) attempt(() => this.vetAll());
  }

  /**
   * @param {string} id
   * @param {string} [choice] a link to the game to try it in, if not what is chosen
   * @returns {import("../worker.js").Subject}
   */
  subject(id, choice = this.#game?.ask((shell) => shell.choice()) ?? "") {
    const others = [...this.#given].flatMap(([other, script]) => (other === id ? [] : [script]));
    return { script: scriptOf(this.#library.get(id)), others, choice };
  }

  /**
   * Checks a script, or joins the check that is running. An edit or `stop` aborts it.
   * @param {string} id
   * @param {string} [choice]
   */
  vet(id, choice) {
    const running = this.#checks.get(id);
    if (running) return running.verdict;
    const entry = this.#library.get(id);
    const check = { time: entry.version.time, stopper: new AbortController(), isOutdated: false };
    const run = async () => {
      let verdict;
      do {
        check.isOutdated = false;
        verdict = await this.#workers.run("vet", this.subject(id, choice), check.stopper.signal);
      } while (check.isOutdated);
      this.#library.note(id, entry, verdict);
      return verdict;
    };
    const verdict = run().finally(() => {
      if (this.#checks.get(id) === check) this.#checks.delete(id);
      this.dispatchEvent(new Event("change"));
    });
    this.#checks.set(id, Object.assign(check, { verdict }));
    this.#stopped.delete(id);
    this.dispatchEvent(new Event("change"));
    return verdict;
  }

  /**
   * Checks each script that has no verdict yet, but for those whose check was stopped.
   * @param {string} [choice]
   */
  async vetAll(choice) {
    for (let next; (next = this.#nextToVet(choice));) {
      await this.vet(next.heading.id, choice).catch((error) => {
        if (!isAbort(error)) throw error;
      });
    }
  }

  /** @param {string} [choice] */
  #nextToVet(choice = "") {
    // Packs go first, since a mod can be checked only on a pack that the game has.
    const all = this.#library.list().sort((a, b) => b.heading.role.localeCompare(a.heading.role));
    return [...this.#library.namedIn(choice), ...all].find((entry) => this.isAwaited(entry));
  }

  /** @param {Entry} entry */
  isAwaited(entry) {
    return !verdictOn(entry) && this.#stopped.get(entry.heading.id) !== entry.version.time;
  }

  /** The ids of the scripts that are being checked. */
  get checking() {
    return [...this.#checks.keys()];
  }

  /**
   * Stops a script's check. It is not begun again until it is asked for, or the script changes.
   * @param {string} id
   */
  stop(id) {
    this.#stopped.set(id, this.#library.get(id).version.time);
    this.#abort(id);
  }

  /** @param {string} id */
  #abort(id) {
    this.#checks.get(id)?.stopper.abort();
    this.#checks.delete(id);
  }
}

/** @param {Verdict} verdict */
export function isPlayable({ loads, runs_away }) {
  return loads && !runs_away;
}

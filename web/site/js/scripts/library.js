// The visitor's scripts, kept in sync across the site's tabs.

import { checkScript } from "../luamino.js";
import { get } from "../site.js";
import { withStorage } from "../storage/web-storage.js";
import { ScriptStore } from "./store.js";

/** @typedef {import("./database.js").Files} Files */
/** @typedef {import("./database.js").Heading} Heading */
/**
 * @typedef {object} Script
 * @property {string} [id] of one in the library. Its saved values are kept under this.
 * @property {string} name
 * @property {"pack" | "mod"} role
 * @property {Files} files
 * @property {string} [copyOf] the site's pack that it began as, and whose place it takes in a game
 */
/** @typedef {{ heading: Heading, version: import("./database.js").Version }} Entry */

export const ENTRY_FILE = "init.lua";
export const TESTS_FILE = "tests/rules.lua";

/** The first release's one mod: its `localStorage` key, and its name in links and settings. */
const LEGACY_MOD = { key: "luamino-editor", name: "editor" };
/** A new version begins after this long, or at an edit that deletes `LARGE_CUT` characters. */
const MAX_VERSION_MILLISECONDS = 5 * 60_000;
const LARGE_CUT = 80;

/**
 * @param {Entry} entry
 * @returns {Script}
 */
export function scriptOf({ heading: { id, name, role, copyOf }, version: { files } }) {
  return { id, name, role, files, copyOf };
}

/**
 * Returns whether the game keeps a script as the one file `NAME.lua`, and not as a folder.
 * @param {Files} files
 */
export function isLoneFile(files) {
  return Object.keys(files).every((path) => [ENTRY_FILE, TESTS_FILE].includes(path));
}

/**
 * @param {Files} a
 * @param {Files} b
 */
export function isSame(a, b) {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === b[path]);
}

/** Returns the first release's mod, if the visitor has edited it or their files name it. */
async function legacySource() {
  /** @type {Record<string, string>} */
  const stored = withStorage("localStorage", (storage) => ({ ...storage })) ?? {};
  const isNamed = Object.entries(stored).some(
    ([key, text]) => key.startsWith("luamino/") && text.includes(`"${LEGACY_MOD.name}"`),
  );
  return stored[LEGACY_MOD.key] ?? (isNamed ? (await get("example.lua")).text() : undefined);
}

/** Fires `change` after each change to a script. */
export class Library extends EventTarget {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Map<string, number>} for each script, the version that this tab may go on writing */
  #open = new Map();
  #otherTabs = new BroadcastChannel("luamino-scripts-1");
  #reserved;
  store;

  /**
   * @param {ScriptStore} store
   * @param {string[]} reserved the names of the site's own scripts
   */
  constructor(store, reserved) {
    super();
    this.store = store;
    this.#reserved = reserved;
    this.#otherTabs.onmessage = ({ data: { id, entry } }) => {
      const known = this.#entries.get(id);
      const isStale = entry && known && entry.version.time < known.version.time;
      if (entry?.version.began !== known?.version.began) this.#open.delete(id);
      this.#take(id, isStale ? { ...entry, version: known.version } : entry);
    };
  }

  /** @param {string[]} reserved */
  static async open(reserved) {
    // It is read first, since the player's files are about to leave `localStorage`.
    const [legacy, { store, stored }] = await Promise.all([legacySource(), ScriptStore.open()]);
    const library = new Library(store, reserved);
    for (const entry of stored) {
      const { id, name, isDeleted } = entry.heading;
      // A later release may bundle a script of the same name.
      const free = isDeleted ? name : library.freeName(name);
      library.#entries.set(id, { ...entry, heading: { ...entry.heading, name: free } });
    }
    if (stored.length === 0 && legacy !== undefined) {
      const { name } = LEGACY_MOD;
      library.#create(name, { name, role: "mod", files: { [ENTRY_FILE]: legacy } });
    }
    return library;
  }

  /** @param {string} id */
  get(id) {
    const entry = this.#entries.get(id);
    if (!entry) throw new Error("that script has been erased");
    return entry;
  }

  /** Returns the scripts, sorted by name. */
  list({ isDeleted = false } = {}) {
    const wanted = [...this.#entries.values()].filter((it) => it.heading.isDeleted === isDeleted);
    return wanted.sort((a, b) => a.heading.name.localeCompare(b.heading.name));
  }

  /** @param {string} name */
  named(name) {
    return this.list().find(({ heading }) => heading.name.toLowerCase() === name.toLowerCase());
  }

  /**
   * Returns the visitor's scripts that a link names: its pack, and then its mods.
   * @param {string} link
   */
  namedIn(link) {
    const parameters = new URLSearchParams(link);
    const names = [...parameters.getAll("pack"), ...parameters.getAll("mod")];
    return names.flatMap((name) => this.named(name) ?? []);
  }

  /** @param {string} name */
  #isFree(name) {
    return (
      !this.named(name) && !this.#reserved.some((it) => it.toLowerCase() === name.toLowerCase())
    );
  }

  /**
   * Returns the name, numbered if need be until it is free or `accepts` takes it.
   * @param {string} name
   * @param {(name: string) => boolean} accepts
   */
  freeName(name, accepts = () => false) {
    for (let number = 1; ; number++) {
      const numbered = number === 1 ? name : `${[...name].slice(0, 56).join("")}-${number}`;
      if (this.#isFree(numbered) || accepts(numbered)) return numbered;
    }
  }

  /**
   * Throws unless a script may be given this name.
   * @param {string} name
   * @param {string} [id] of the one that may have it already
   */
  checkName(name, id) {
    checkScript(JSON.stringify({ name, role: "mod", files: { [ENTRY_FILE]: "" } }));
    if (this.#isFree(name) || (id && this.named(name)?.heading.id === id)) return;
    throw new Error(`there is a script called ${name} already`);
  }

  /**
   * Adds a script, with a number if its name is taken, and returns its id.
   * @param {Script} script
   */
  add(script) {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    this.#create(id, script);
    return id;
  }

  /**
   * Like `add`, unless the visitor already has an identical script.
   * @param {Script} script
   */
  adopt(script) {
    const known = this.named(this.nameFor(script));
    const id = known?.heading.id ?? this.add(script);
    return { id, name: this.get(id).heading.name, isNew: !known };
  }

  /**
   * Returns the name that `adopt` would give a script, or find it under.
   * @param {Script} script
   */
  nameFor({ name, files }) {
    return this.freeName(name, (other) => isSame(this.named(other)?.version.files ?? {}, files));
  }

  /**
   * @param {string} id
   * @param {Script} script
   */
  #create(id, { name, role, files, copyOf }) {
    checkScript(JSON.stringify({ name, role, files }));
    const heading = { id, name: this.freeName(name), role, copyOf, isDeleted: false, vetted: null };
    const time = Date.now();
    this.#store({ heading, version: { script: id, began: time, time, files } }, true);
  }

  /**
   * @param {string} id
   * @param {Files} files
   * @param {number} cut how many characters this takes out
   */
  edit(id, files, cut) {
    const { heading, version } = this.get(id);
    // The time only goes up, whatever the clock does, and no two tabs choose the same.
    const time = Math.max(Date.now(), version.time + 1) + Math.random() / 2;
    const isOpen = this.#open.get(id) === version.began;
    const goesOn = isOpen && cut < LARGE_CUT && time < version.began + MAX_VERSION_MILLISECONDS;
    const began = goesOn ? version.began : time;
    this.#open.set(id, began);
    this.#store({ heading, version: { script: id, began, time, files } }, true);
  }

  /**
   * Replaces a script's files, keeping both the old and the new as versions.
   * @param {string} id
   * @param {Files} files
   */
  replace(id, files) {
    if (isSame(files, this.get(id).version.files)) return;
    checkScript(JSON.stringify({ ...scriptOf(this.get(id)), files }));
    this.edit(id, files, Infinity);
    this.#open.delete(id);
  }

  /**
   * @param {string} id
   * @param {Partial<Heading>} changes
   */
  #amend(id, changes) {
    const { heading, version } = this.get(id);
    this.#store({ heading: { ...heading, ...changes }, version }, false);
  }

  /**
   * Records a worker's verdict on a script, unless the script has changed since.
   * @param {string} id
   * @param {Entry} vetted
   * @param {Pick<import("./problems.js").Verdict, "role" | "loads" | "runs_away">} verdict
   */
  note(id, { version: { time } }, { role, loads, runs_away }) {
    if (this.get(id).version.time !== time) return;
    this.#amend(id, { role, vetted: { time, loads, runsAway: runs_away } });
  }

  /** @param {string} id */
  forgetVerdict(id) {
    if (this.get(id).heading.vetted) this.#amend(id, { vetted: null });
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    this.checkName(name, id);
    this.#amend(id, { name });
  }

  /** @param {string} id */
  delete(id) {
    this.#amend(id, { isDeleted: true });
  }

  /** @param {string} id */
  undelete(id) {
    this.#amend(id, { isDeleted: false, name: this.freeName(this.get(id).heading.name) });
  }

  /** @param {string} id */
  async erase(id) {
    await this.store.erase(id);
    this.#otherTabs.postMessage({ id });
    this.#take(id);
  }

  /**
   * @param {Entry} entry
   * @param {boolean} hasNewFiles
   */
  #store(entry, hasNewFiles) {
    this.store.write(entry.heading, hasNewFiles ? entry.version : undefined);
    this.#otherTabs.postMessage({ id: entry.heading.id, entry });
    this.#take(entry.heading.id, entry);
  }

  /**
   * @param {string} id
   * @param {Entry} [entry]
   */
  #take(id, entry) {
    if (entry) this.#entries.set(id, entry);
    else this.#entries.delete(id);
    this.dispatchEvent(new Event("change"));
  }
}

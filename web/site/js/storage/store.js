// The player's files as the game sees them. The game cannot wait for the database, so it reads from
// memory, and its writes are stored a moment later. `src/web/storage.rs` declares what it calls.

import { FileDatabase, numbered, resolve } from "./database.js";
import { Journal } from "./journal.js";

/**
 * @typedef {object} Change
 * @property {Uint8Array | null} [before] what the file held: absent if there was none or the
 *   change only adds to it, and null if that is not known
 * @property {Uint8Array} [after] absent if the file is deleted
 * @property {boolean} [isInJournal]
 */

/** The files that are always in memory. Any other is fetched on demand. */
const RESIDENT = /^(settings|scores|saved)(\.spare)?(_\d+)?\.(toml|json)$/;
/** The files whose writes are merged with what is stored, so that a write need not fetch them. */
const MERGED = /^history\/\d/;
const MAX_CACHED = 256;

/**
 * Fires `change` when another tab has stored something, `write` with the name of each file that the
 * game writes, and `failure` when something new cannot be stored.
 */
export class FileStore extends EventTarget {
  #database = new FileDatabase();
  #journal = new Journal();
  #otherTabs = new BroadcastChannel("luamino-files-1");
  /** @type {Set<string>} those in the database */
  #names = new Set();
  /** @type {Map<string, Uint8Array | undefined>} as in the database, the latest used last */
  #cache = new Map();
  /** @type {Map<string, Change>} what the database has yet to get */
  #pending = new Map();
  /** @type {Set<string>} */
  #fetching = new Set();
  /** @type {Promise<unknown>} the database does one thing at a time, in order */
  #queue = Promise.resolve();
  #isFlushDue = false;
  /** How many changes the last flush failed to store. */
  #unstored = 0;
  /** @type {Error | undefined} why the latest changes are not stored */
  failure;

  static async open() {
    const store = new FileStore();
    await store.#reload();
    const follow = () => store.#reload().then(() => store.dispatchEvent(new Event("change")));
    store.#otherTabs.onmessage = follow;
    addEventListener("storage", ({ newValue }) => newValue !== null && follow());
    // A frozen page has missed the other tabs' messages.
    document.addEventListener("visibilitychange", () => !document.hidden && follow());
    return store;
  }

  /** @param {string} name */
  has(name) {
    const change = this.#pending.get(name);
    return change ? change.after !== undefined : this.#names.has(name);
  }

  names() {
    return [...new Set([...this.#names, ...this.#pending.keys()])].filter((it) => this.has(it));
  }

  /**
   * Returns the names of the files in a folder, without the folder's prefix.
   * @param {string} folder
   */
  list(folder) {
    const [prefix, found] = [`${folder}/`, /** @type {Set<string>} */ (new Set())];
    for (const names of [this.#names, this.#pending.keys()]) {
      for (const name of names) {
        if (name.startsWith(prefix) && this.has(name)) found.add(name.slice(prefix.length));
      }
    }
    return [...found];
  }

  /**
   * Returns whether a file can be read now, and starts to fetch it if not.
   * @param {string} name
   */
  prefetch(name) {
    if (this.#pending.has(name) || !this.#names.has(name) || this.#cache.has(name)) return true;
    if (!this.#fetching.has(name)) {
      this.#fetching.add(name);
      this.#enqueue(() => this.#fetch(name).finally(() => this.#fetching.delete(name)));
    }
    return false;
  }

  /**
   * Returns a file's contents, or undefined if it does not exist or is not in memory.
   * @param {string} name
   */
  read(name) {
    return this.#pending.has(name) ? this.#pending.get(name)?.after : this.#cache.get(name);
  }

  /**
   * Like `read`, but waits for the file.
   * @param {string} name
   */
  async load(name) {
    while (!this.prefetch(name)) await this.#queue;
    const contents = this.read(name);
    if (!contents && this.has(name)) throw new Error(`this browser's storage cannot give ${name}`);
    return contents;
  }

  /**
   * Calls into the game, and retries while the call fails for a file that is being fetched.
   * @template T
   * @param {() => T} call
   */
  async retry(call) {
    for (;;) {
      try {
        return call();
      } catch (error) {
        if (this.#fetching.size === 0) throw error;
        await this.#queue;
      }
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array} contents
   */
  write(name, contents) {
    this.#change(name, contents);
    this.dispatchEvent(new CustomEvent("write", { detail: name }));
  }

  /** @param {string} name */
  remove(name) {
    this.#change(name, undefined);
  }

  /** Waits until all that has been written is stored, or has failed to be. */
  async settle() {
    await this.#queue;
  }

  /**
   * Journals the pending changes, in case the page closes before the database answers. Returns
   * whether all are safe.
   */
  writeJournal() {
    for (const [name, change] of this.#pending) {
      change.isInJournal ||= this.#journal.add(name, change);
    }
    return [...this.#pending.values()].every((change) => change.isInJournal);
  }

  /**
   * @param {string} name
   * @param {Uint8Array | undefined} after
   */
  #change(name, after, isInJournal = false) {
    const unknown = MERGED.test(name) ? undefined : null;
    const stored = this.#names.has(name) ? (this.#cache.get(name) ?? unknown) : undefined;
    const earlier = this.#pending.get(name);
    this.#pending.set(name, {
      before: earlier ? earlier.before : stored,
      after,
      isInJournal: isInJournal && (earlier?.isInJournal ?? true),
    });
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    this.#enqueue(() => this.#flush());
  }

  /** @param {() => Promise<unknown>} task */
  #enqueue(task) {
    return (this.#queue = this.#queue.then(task, task));
  }

  async #flush() {
    this.#isFlushDue = false;
    const changes = [...this.#pending];
    let failure = await this.#commit(changes);
    // A change that does not fit must not block the others. Deletions go first, to make room.
    if (failure && changes.length > 1) {
      failure = undefined;
      changes.sort(([, a], [, b]) => (a.after?.length ?? -1) - (b.after?.length ?? -1));
      for (const change of changes) failure ??= await this.#commit([change]);
    }
    const isNewFailure = failure && (!this.failure || this.#pending.size > this.#unstored);
    [this.failure, this.#unstored] = [failure, this.#pending.size];
    if (isNewFailure) this.dispatchEvent(new Event("failure"));
  }

  /**
   * @param {[string, Change][]} changes
   * @returns {Promise<Error | undefined>} why it failed
   */
  async #commit(changes) {
    try {
      for (const [name, contents] of await this.#database.commit(changes)) {
        if (contents) this.#names.add(name);
        else this.#names.delete(name);
        this.#remember(name, contents);
      }
    } catch (error) {
      return /** @type {Error} */ (error);
    }
    let wasMerged = false;
    for (const [name, change] of changes) {
      const latest = /** @type {Change} */ (this.#pending.get(name));
      if (latest === change) {
        this.#pending.delete(name);
        this.#journal.drop(name);
      } else latest.before = change.after;
      wasMerged ||= RESIDENT.test(name) && this.#cache.get(name) !== change.after;
    }
    this.#otherTabs.postMessage(null);
    if (wasMerged) this.dispatchEvent(new Event("change"));
  }

  /**
   * Caches a file. One that cannot be read is cached without contents until the next reload.
   * @param {string} name
   */
  async #fetch(name) {
    this.#remember(name, await this.#database.read(name).catch(() => undefined));
  }

  /**
   * @param {string} name
   * @param {Uint8Array | undefined} contents
   */
  #remember(name, contents) {
    this.#cache.delete(name);
    this.#cache.set(name, contents);
    for (const oldest of this.#cache.keys()) {
      if (this.#cache.size <= MAX_CACHED) break;
      if (!RESIDENT.test(oldest)) this.#cache.delete(oldest);
    }
  }

  /** Rereads the database. If that fails, the cache stands, and the next write reports it. */
  #reload() {
    return this.#enqueue(async () => {
      try {
        const names = await this.#database.names();
        const resident = names.filter((name) => RESIDENT.test(name));
        const contents = await Promise.all(resident.map((name) => this.#database.read(name)));
        this.#names = new Set(names);
        this.#cache = new Map(resident.map((name, at) => [name, contents[at]]));
      } catch {}
      await this.#takeJournal();
    });
  }

  async #takeJournal() {
    for (let { name, change, claim } of this.#journal.unclaimed()) {
      const { before, after } = change;
      if (this.#names.has(name) && !this.#cache.has(name)) await this.#fetch(name);
      const joined = after && resolve(name, { before, after }, this.read(name));
      if (after && !joined) name = await numbered(name, (other) => this.has(other));
      claim(name);
      this.#change(name, joined ?? after, true);
    }
  }
}

// Stores the visitor's scripts in IndexedDB. `docs/web.md` has the format.

import { openDB } from "idb";

/** @typedef {Record<string, string>} Files by their paths in the script's folder */

/**
 * @typedef {object} Heading
 * @property {string} id
 * @property {string} name
 * @property {"pack" | "mod"} role
 * @property {string} [copyOf] the site's pack that it began as
 * @property {boolean} isDeleted
 * @property {{ time: number, loads: boolean, runsAway: boolean } | null} vetted how the version of
 *   that time fared in a worker
 */

/**
 * A script's files at the end of one stretch of editing. Only the tab that began a version writes
 * it, so two tabs never overwrite each other.
 * @typedef {object} Version
 * @property {string} script its heading's id
 * @property {number} began
 * @property {number} time of its latest change
 * @property {Files} files
 */

const NAME = "luamino";
const FORMAT = 1;
const MAX_VERSIONS = 100;

/** @param {string} id */
const versionsOf = (id) => IDBKeyRange.bound([id, -Infinity], [id, Infinity]);

export class Database {
  #stores;

  /** @param {import("idb").IDBPDatabase} stores */
  constructor(stores) {
    this.#stores = stores;
  }

  static async open() {
    const stores = await openDB(NAME, FORMAT, {
      upgrade(empty) {
        empty.createObjectStore("headings", { keyPath: "id" });
        empty.createObjectStore("versions", { keyPath: ["script", "began"] });
      },
      // A later release, in another tab, is waiting to change the format.
      blocking: () => stores.close(),
    });
    return new Database(stores);
  }

  /** @returns {Promise<{ heading: Heading, version: Version }[]>} each with its latest version */
  async all() {
    const reading = this.#stores.transaction(["headings", "versions"]);
    const headings = await reading.objectStore("headings").getAll();
    const withLatest = async (/** @type {Heading} */ heading) => {
      const latest = reading.objectStore("versions").openCursor(versionsOf(heading.id), "prev");
      return { heading, version: (await latest)?.value };
    };
    return (await Promise.all(headings.map(withLatest))).filter(({ version }) => version);
  }

  /**
   * @param {string} id
   * @returns {Promise<Version[]>} the oldest first
   */
  versions(id) {
    return this.#stores.getAll("versions", versionsOf(id));
  }

  /**
   * Writes without reading first, so that it completes even as the page closes.
   * @param {Heading[]} headings
   * @param {Version[]} versions
   */
  async write(headings, versions) {
    const writing = this.#stores.transaction(["headings", "versions"], "readwrite");
    const puts = [
      ...headings.map((heading) => writing.objectStore("headings").put(heading)),
      ...versions.map((version) => writing.objectStore("versions").put(version)),
    ];
    writing.commit();
    await Promise.all([...puts, writing.done]);
  }

  /**
   * Deletes a script's excess versions, keeping the first and the newest.
   * @param {string} id
   */
  async thin(id) {
    const keys = await this.#stores.getAllKeys("versions", versionsOf(id));
    const excess = keys.slice(1, 1 - MAX_VERSIONS);
    await Promise.all(excess.map((key) => this.#stores.delete("versions", key)));
  }

  /** @param {string} id */
  async erase(id) {
    await this.#stores.delete("headings", id);
    await this.#stores.delete("versions", versionsOf(id));
  }
}

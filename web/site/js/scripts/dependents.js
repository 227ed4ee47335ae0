// The scripts that use another, as `luamino.extend` and a journey's stages do.

import { ENTRY_FILE, isLoneFile, scriptOf } from "./library.js";

/** @typedef {import("./library.js").Library} Library */
/** @typedef {import("./library.js").Script} Script */

/**
 * Matches a script's name as a Lua string. No character of a name is special in a pattern.
 * @param {string} name
 */
const inQuotes = (name) => `(?<=["'[])${name}(?=(\\.lua)?["'\\]])`;

/**
 * A folder looks only inside itself, so it uses no other script.
 * @param {Library} library
 */
const loneFiles = (library) =>
  library
    .list()
    .map(scriptOf)
    .filter(({ files }) => isLoneFile(files));

/**
 * Returns the ids of the other scripts that name any of these, directly or through another.
 * @param {Library} library
 * @param {Script[]} scripts
 */
export function dependents(library, scripts) {
  const [used, others] = [[...scripts], loneFiles(library)];
  for (const { name } of used) {
    const pattern = new RegExp(inQuotes(name), "iu");
    const isNew = (/** @type {Script} */ it) => used.every(({ id }) => id !== it.id);
    used.push(...others.filter((it) => isNew(it) && pattern.test(it.files[ENTRY_FILE])));
  }
  return used.slice(scripts.length).flatMap(({ id }) => id ?? []);
}

/**
 * Renames a script, and has each that extends it follow. Returns the names of those.
 * @param {Library} library
 * @param {string} id
 * @param {string} name
 */
export function renameEverywhere(library, id, name) {
  const { name: old, role } = library.get(id).heading;
  library.rename(id, name);
  if (role !== "pack") return [];
  const pattern = new RegExp(`(?<=\\bextend\\s*\\(?\\s*["'])${inQuotes(old)}`, "giu");
  return loneFiles(library).flatMap((other) => {
    const source = other.files[ENTRY_FILE].replace(pattern, name);
    if (!other.id || other.id === id || source === other.files[ENTRY_FILE]) return [];
    library.replace(other.id, { ...other.files, [ENTRY_FILE]: source });
    return other.name;
  });
}

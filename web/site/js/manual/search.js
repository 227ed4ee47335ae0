// Searches the manual. Its text is fetched at the first search.

import MiniSearch from "minisearch";

/** @typedef {{ link: string, title: string, place: string, text: string, weight?: number }} Entry */

const MAX_RESULTS = 30;
const EXCERPT_CHARACTERS = 150;

/** @type {Promise<MiniSearch<Entry>> | undefined} */
let index;

async function makeIndex() {
  const response = await fetch(new URL("search.json", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  /** @type {MiniSearch<Entry>} */
  const made = new MiniSearch({
    idField: "link",
    fields: ["title", "text"],
    storeFields: ["link", "title", "place", "text", "weight"],
    tokenize: (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [],
    searchOptions: {
      combineWith: "AND",
      prefix: true,
      fuzzy: (term) => term.length > 4 && 1,
      boost: { title: 3 },
      boostDocument: (_, __, entry) => Number(entry?.weight),
    },
  });
  made.addAll(await response.json());
  return made;
}

/**
 * @param {string} text
 * @param {string[]} terms
 */
function excerpt(text, terms) {
  const found = text.search(new RegExp(`\\b(${terms.join("|")})`, "i"));
  const start = found > EXCERPT_CHARACTERS / 2 ? text.lastIndexOf(" ", found - 30) + 1 : 0;
  const end = start + EXCERPT_CHARACTERS;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/**
 * @param {string} query
 * @returns {Promise<Entry[]>}
 */
export async function search(query) {
  const ready = await (index ??= makeIndex()).catch((error) => {
    index = undefined;
    throw error;
  });
  const results = ready.search(query).slice(0, MAX_RESULTS);
  return results.map(({ link, title, place, text, terms }) => {
    return { link, title, place, text: excerpt(text, terms) };
  });
}

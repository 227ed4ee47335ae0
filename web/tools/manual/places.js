// Finds where the reference describes each field, method and event, for the editor's links.

/** @typedef {import("../../site/js/studio/types.js").Help & { isMethod?: boolean }} Member */
/** @typedef {import("./markdown.js").Section & { path: string, words: Set<string> }} Section */

/** A table that lists this many of a class's members is about that class, whatever else it lists. */
const MANY = 4;

/**
 * Returns whether some code is a member's name, as `speed`, `say(text)` and `random.bag` are.
 * @param {string} code
 * @param {string} name
 * @param {{ isMethod?: boolean, module?: string }} kind
 */
function isName(code, name, { isMethod, module }) {
  const [, before, last, call] = code.match(/^"?(?:([\w.]+)[.:])?(\w+)"?($|\(| [{="])/) ?? [];
  return last === name && (module ? before === module : !isMethod || Boolean(call || before));
}

/**
 * Links the members of one class. A name such as `x` is in many sections, so each takes the one
 * that has most of the class's other names too.
 * @param {Record<string, Member>} members
 * @param {Section[]} sections
 * @param {string} [module] its last name, if the class is a module
 */
function linkMembers(members, sections, module) {
  const all = Object.keys(members);
  /** @type {(codes: string[], name: string) => boolean} */
  const has = (codes, name) => codes.some((it) => isName(it, name, { ...members[name], module }));
  const scored = sections.map((section) => ({
    ...section,
    listed: all.filter((name) => section.rows.some((row) => has(row.names, name))).length,
    mentioned: all.filter((name) => section.words.has(name)).length,
  }));
  const most = Math.max(...scored.map(({ mentioned }) => mentioned));
  const tables = scored
    .filter(
      ({ listed, mentioned }) => listed > 0 && (module || listed >= MANY || mentioned === most),
    )
    .sort((a, b) => b.listed - a.listed || a.rows.length - b.rows.length);
  const texts = scored.sort((a, b) => b.mentioned - a.mentioned || a.words.size - b.words.size);

  for (const [name, member] of Object.entries(members)) {
    const rowIn = (/** @type {Section} */ it) => it.rows.find((row) => has(row.names, name));
    const isCalled = module || member.isMethod;
    const table = tables.find(rowIn);
    const section =
      table ??
      texts.find(({ code, words }) => (isCalled ? has(code, name) : words.has(name))) ??
      texts.find(({ calls }) => has(calls, name));
    if (!section) continue;
    const row = table && rowIn(table);
    member.link = `${section.path}#${(row ?? section).id}`;
    member.help ||= row?.cells.Counts ?? Object.values(row?.cells ?? {})[0] ?? "";
  }
}

/**
 * Gives each member its link. One with no help gets the words of its row.
 * @param {import("../../site/js/studio/types.js").Annotations} annotations
 * @param {import("./pages.js").Page[]} pages
 * @param {Record<string, string>} homes the module of each class that is declared in one
 */
export function addLinks({ classes, literals }, pages, homes) {
  const sections = pages
    .filter(({ part }) => part === "Reference")
    .flatMap(({ path, sections }) =>
      sections.map((it) => ({ ...it, path, words: new Set(it.code.join(" ").match(/\w+/g)) })),
    );
  const lastName = (/** @type {string} */ module) => module.split(".").at(-1) ?? "";
  for (const [name, members] of Object.entries({ ...classes, ...literals })) {
    const [module, home] = [name.match(/^module (.*)/)?.[1], homes[name]];
    const isOfHome = (/** @type {Section} */ it) =>
      it.code.some((code) => code.startsWith(`${lastName(home)}.`));
    // What a module's own classes hold is told in its section, or in the one after it.
    const near = sections.filter((it, at) => !home || [it, sections[at - 1] ?? it].some(isOfHome));
    if (name.includes("luamino")) linkMembers(members, near, module && lastName(module));
    const first = home ? near[0] : undefined;
    if (first) Object.values(members).forEach((it) => (it.link ??= `${first.path}#${first.id}`));
  }
}

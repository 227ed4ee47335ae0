// Queries on the library's type annotations.

/**
 * @typedef {object} Help
 * @property {string} help
 * @property {string} [link] its place in the manual, from the manual's folder
 */

/**
 * @typedef {Help & Signature} Member
 * @typedef {object} Signature
 * @property {string} type as the annotations write it; a function's is `fun(x: integer): string`
 * @property {boolean} [isMethod] whether it is called with a colon
 */

/**
 * What `web/tools/annotations.js` writes. A module is a class that is named `module NAME`.
 * @typedef {object} Annotations
 * @property {Record<string, Record<string, Member>>} classes
 * @property {Record<string, string>} aliases
 * @property {Record<string, Record<string, Help>>} literals the strings of each alias that lists some
 */

/**
 * Splits at a character, but not inside brackets or quotes.
 * @param {string} text
 * @param {string} separator
 */
export function split(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const piece of text.match(/"[^"]*"|[^]/g) ?? []) {
    depth += Number("([{<".includes(piece)) - Number(")]}>".includes(piece));
    if (piece === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

export class Types {
  #classes;
  #aliases;
  #literals;

  /** @param {Annotations} annotations */
  constructor({ classes, aliases, literals }) {
    this.#literals = new Map(Object.entries(literals));
    this.#classes = new Map(Object.entries(classes));
    this.#aliases = new Map(Object.entries(aliases));
  }

  /**
   * Returns the alternatives of a union type, with aliases expanded.
   * @param {string} type
   * @returns {string[]}
   */
  #cases(type) {
    return split(type, "|").flatMap((part) => {
      const bare = part.replace(/\?$/, "").replace(/^\((.*)\)$/, "$1");
      const alias = this.#aliases.get(bare) ?? (bare.length + 1 < part.length ? bare : undefined);
      return alias ? this.#cases(alias) : [bare];
    });
  }

  /** @param {string} type */
  members(type) {
    const fields = this.#cases(type).flatMap((it) => Object.entries(this.#classes.get(it) ?? {}));
    return new Map(fields);
  }

  /**
   * Returns the type of a named field, or else of the table's items.
   * @param {string} type
   * @param {string} name
   */
  fieldType(type, name) {
    return this.members(type).get(name)?.type ?? this.itemType(type);
  }

  /** @param {string} type of a list or a table */
  itemType(type) {
    const item = (/** @type {string} */ it) =>
      it.match(/^(.*)\[\]$/)?.[1] ?? split(it.match(/^table<(.*)>$/)?.[1] ?? "", ",")[1] ?? [];
    return this.#cases(type).flatMap(item).join("|");
  }

  /**
   * Returns the string literals in a type.
   * @param {string} type
   */
  literals(type) {
    return this.#cases(type).flatMap((it) => it.match(/^"(.*)"$/)?.[1] ?? []);
  }

  /**
   * Returns the help on one of a type's strings, such as the name of an event.
   * @param {string} type
   * @param {string} literal
   */
  literalHelp(type, literal) {
    const aliases = split(type, "|").map((it) => this.#literals.get(it.replace(/\?$/, "")) ?? {});
    const subject = aliases.find((it) => Object.hasOwn(it, literal))?.[literal];
    return subject?.help ? subject : undefined;
  }

  /** @param {string} type */
  signature(type) {
    const found = this.#cases(type).find((it) => it.startsWith("fun("));
    if (!found) return null;
    const [head, result = ""] = split(found, ":");
    const typeOf = (/** @type {string} */ parameter) => parameter.replace(/^[^:]*:?\s*/, "");
    return {
      parameters: split(head.slice(4, -1), ",").map(typeOf),
      result: split(result, ",")[0] ?? "",
    };
  }

  /** Returns the names that `require` takes. */
  modules() {
    return [...this.#classes.keys()].flatMap((name) => name.match(/^module (.*)/)?.[1] ?? []);
  }
}

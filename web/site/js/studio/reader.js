// Reads Lua up to the cursor, to infer the types there. It follows names, calls and tables, but not
// scopes: the latest meaning of a name stands.

export const TOKEN =
  /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|\[(=*)\[[^]*?(?:\]\2\]|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\d[\w.]*|\w+|[=~<>]=|\.\.+|\S/g;
/** How much of a file is read, which keeps a key quick in a huge one. */
export const MAX_READ = 200_000;
export const KEYWORDS =
  "and break do else elseif end false for function goto if in local nil not or repeat return then true until while".split(
    " ",
  );
/** The types assumed for these names when nothing declares them. */
const CUSTOMARY = {
  game: "luamino.Game",
  pack: "luamino.Pack",
  lock: "luamino.Lock",
  pieces: "table<string, luamino.Piece>",
  luamino: "module luamino",
};

/**
 * A bracket or a block that is still open.
 * @typedef {object} Nest
 * @property {"call" | "table" | "index" | "block"} kind
 * @property {string} type of what is called, built or indexed
 * @property {string} after the type of the whole, once it is closed
 * @property {number} commas
 * @property {string} [assigning] the name that the whole is for
 */

export class Reader {
  #types;
  /** @type {Map<string, string>} */
  names;
  /** @type {Nest[]} */
  #nests = [];
  /** The type of the expression that has just been read. */
  value = "";
  /** The type that the next expression should have. */
  wanted = "";
  /** @type {import("./types.js").Member | undefined} the field that has just been named */
  member;
  /** The latest token, comments aside. */
  last = "";
  /** Whether the latest name is a variable's. */
  #isPlain = false;
  /** @type {string | undefined} the name that the expression being read is for */
  #assigning;
  /** @type {string[] | undefined} the types of the parameters of the function being begun */
  #parameters;
  /** @type {Map<string, string>} from `---@param` */
  #declared = new Map();

  /**
   * @param {import("./types.js").Types} types
   * @param {string} source
   */
  constructor(types, source) {
    this.#types = types;
    const globals = [...types.members("_G")].map(([name, { type }]) => [name, type]);
    this.names = new Map(/** @type {[string, string][]} */ (globals));
    for (const [token] of source.matchAll(TOKEN)) {
      const [, name, type] = token.match(/^---@param (\w+)\?? (\S+)/) ?? [];
      if (name) this.#declared.set(name, type);
      if (token.startsWith("--")) continue;
      this.#read(token);
      this.last = token;
    }
  }

  /** The type of the table whose key may come next. */
  get table() {
    const nest = this.#nests.at(-1);
    return nest?.kind === "table" && ["{", ",", ";"].includes(this.last) ? nest.type : "";
  }

  /** The type of a string or a table that comes next, which may be a call's one argument. */
  get literalType() {
    return this.#types.signature(this.value)?.parameters[0] ?? this.wanted;
  }

  /** @param {string} token */
  #read(token) {
    if (KEYWORDS.includes(token)) this.#readKeyword(token);
    else if (/^[a-z_]/i.test(token)) this.#readName(token);
    else if (/^["']/.test(token)) this.#readString(token.slice(1, -1));
    else this.#readSign(token);
    if (this.#assigning) this.names.set(this.#assigning, this.value);
  }

  /** @param {string} word */
  #readKeyword(word) {
    if (word === "function")
      this.#parameters = this.#types.signature(this.wanted)?.parameters ?? [];
    this.#assigning = undefined;
    if (["function", "if", "do", "repeat"].includes(word)) this.#open("block", "", "");
    if (["end", "until"].includes(word)) this.#close();
    this.value = this.wanted = "";
  }

  /** @param {string} name */
  #readName(name) {
    const isField = [".", ":"].includes(this.last);
    const owner = isField ? this.value : this.table;
    if (!isField && this.last !== "=") this.#assigning = undefined;
    this.member = this.#types.members(owner || (isField ? "" : "_G")).get(name);
    if (this.#parameters && this.#nests.at(-1)?.kind === "call") {
      this.names.set(name, this.#declared.get(name) ?? this.#parameters[0] ?? "");
      this.#parameters = this.#parameters.slice(1);
      this.#declared.delete(name);
    } else if (isField || this.member) {
      this.value = this.member?.type ?? this.#types.fieldType(owner, name);
    } else {
      const known = this.names.get(name) || Object(CUSTOMARY)[name];
      this.value = typeof known === "string" ? known : this.#types.fieldType(owner, name);
    }
    this.#isPlain = !isField && this.#nests.at(-1)?.kind !== "table";
  }

  /** @param {string} text */
  #readString(text) {
    const nest = this.#nests.at(-1);
    const isModule = this.literalType === "modname";
    if (isModule && this.last === "(" && nest) nest.after = `module ${text}`;
    else
      this.value = isModule ? `module ${text}` : (this.#types.signature(this.value)?.result ?? "");
  }

  /** @param {string} sign */
  #readSign(sign) {
    const [signature, nest] = [this.#types.signature(this.value), this.#nests.at(-1)];
    if (sign === "(") {
      if (this.#parameters && signature) this.#parameters = signature.parameters;
      this.#open("call", this.value, signature?.result ?? "");
    } else if (sign === "{") {
      this.#open("table", this.literalType, signature?.result ?? this.literalType);
    } else if (sign === "[") {
      const owner = this.table || this.value;
      this.#open("index", owner, this.#types.itemType(owner));
    } else if (")}]".includes(sign)) {
      this.#parameters = undefined;
      this.#close();
    } else if (sign === "=") {
      const name = this.#isPlain && /^\w+$/.test(this.last) ? this.last : undefined;
      [this.wanted, this.value, this.#assigning] = [name ? "" : this.value, "", name];
    } else if (![".", ":"].includes(sign)) {
      if (sign === "," && nest) nest.commas++;
      [this.value, this.#assigning] = ["", undefined];
      this.wanted = sign === "," ? this.#itemType() : "";
    }
  }

  /** Returns the type of the next argument, or of the next item of a list. */
  #itemType() {
    const { kind, type = "", commas = 0 } = this.#nests.at(-1) ?? {};
    if (kind === "call") return this.#types.signature(type)?.parameters[commas] ?? "";
    return kind === "table" ? this.#types.itemType(type) : "";
  }

  /**
   * @param {Nest["kind"]} kind
   * @param {string} type
   * @param {string} after
   */
  #open(kind, type, after) {
    this.#nests.push({ kind, type, after, commas: 0, assigning: this.#assigning });
    [this.value, this.wanted, this.#assigning] = ["", this.#itemType(), undefined];
  }

  #close() {
    const nest = this.#nests.pop();
    [this.value, this.wanted, this.#assigning] = [nest?.after ?? "", "", nest?.assigning];
  }
}

// Colours Lua.

const KEYWORDS =
  "and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while";

/** Each group's name is a class of `editor.css`. */
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>--\[(=*)\[[^]*?(?:\]\2\]|$)|--.*)`,
    String.raw`(?<string>\[(=*)\[[^]*?(?:\]\4\]|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)`,
    String.raw`(?<number>\d\w*(?:\.\d\w*)?)`,
    String.raw`(?<keyword>(?:${KEYWORDS})\b)`,
    String.raw`\w+|[^]`,
  ].join("|"),
  "g",
);

/**
 * @param {string} source
 * @returns {HTMLElement[]} one for each line
 */
export function highlight(source) {
  let line = document.createElement("div");
  const lines = [line];
  for (const { 0: text, groups = {} } of source.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    text.split("\n").forEach((part, index) => {
      if (index > 0) lines.push((line = document.createElement("div")));
      line.append(kind ? coloured(part, kind) : part);
    });
  }
  lines.forEach((each) => each.normalize());
  return lines;
}

/**
 * @param {string} text
 * @param {string} className
 */
function coloured(text, className) {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

// Links to a game, such as `#pack=modern&mod=sprint&seed=7`. The page itself reads only `script`.

import { fromBase64, toBase64 } from "./base64.js";
import { element, toast } from "./page.js";

/** @typedef {[name: string, value: string][]} Parameters */

/**
 * The link that the page was opened with. Its parameters follow `#`, or else `?`.
 * @returns {{ parameters: Parameters, script?: string }}
 */
export function readLink() {
  const found = new URLSearchParams(location.hash.slice(1) || location.search);
  const script = found.get("script");
  if (script === null) return { parameters: [...found] };
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(fromBase64(script));
    return { parameters: [...found], script: text };
  } catch {
    toast("The script in this link is damaged, so the game goes without it.");
    found.delete("script");
    return { parameters: [...found] };
  }
}

/**
 * @param {{ parameters: Parameters, has_script: boolean, left_out: string[] }} game
 * @param {string} script
 */
async function copyLink({ parameters, has_script, left_out }, script) {
  if (left_out.length > 0) {
    toast(`A link cannot carry ${left_out.join(" or ")}. Share a replay, which carries its rules.`);
    return;
  }
  if (has_script) parameters.push(["script", toBase64(new TextEncoder().encode(script))]);
  const link = `${location.origin}${location.pathname}#${new URLSearchParams(parameters)}`;
  try {
    await navigator.clipboard.writeText(link);
    toast(has_script ? "Link copied, with your script in it." : "Link copied.");
  } catch {
    toast("Copy this link:", link);
  }
}

/**
 * @param {import("./game.js").Game} game
 * @param {import("./editor.js").Editor} editor
 */
export function connectLinks(game, editor) {
  element("copy-link", HTMLElement).addEventListener("click", () => {
    game.send((shell) => copyLink(JSON.parse(shell.link()), editor.accepted));
  });
  addEventListener("hashchange", () => location.reload());
}

// Downloads the game, and shows how far that has got.

import { fromBase64 } from "./base64.js";
import init, { Scripts } from "./luamino.js";
import { element } from "./page.js";

/**
 * What `web/build` tells the page.
 * @typedef {object} Manifest
 * @property {number} moduleBytes a compressing server's Content-Length is not the size that arrives
 * @property {Record<string, string>} scripts the author's files by path, in base64
 */

/** @param {string} path from the site's folder */
async function get(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
  return response;
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} onProgress
 */
function counted(response, onProgress) {
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      onProgress((bytes += chunk.length));
      output.enqueue(chunk);
    },
  });
  // Not every server knows the type, without which a browser will not compile while it downloads.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body?.pipeThrough(counter), { headers });
}

/** @returns {Promise<{ scripts: Scripts, example: string }>} */
export async function load() {
  const progress = element("progress", HTMLProgressElement);
  progress.hidden = false;

  const [manifest, example, module] = await Promise.all([
    get("luamino.json").then((response) => /** @type {Promise<Manifest>} */ (response.json())),
    get("example.lua").then((response) => response.text()),
    get("js/luamino_bg.wasm"),
  ]);
  progress.max = manifest.moduleBytes;
  await init({ module_or_path: counted(module, (bytes) => (progress.value = bytes)) });

  const scripts = new Scripts();
  for (const [path, bytes] of Object.entries(manifest.scripts)) {
    scripts.add(path, fromBase64(bytes));
  }
  return { scripts, example };
}

// Downloads the game, and shows how far that has got.

import { XzReadableStream } from "xz-decompress";

import init from "./luamino.js";
import { element } from "./page.js";
import { get, siteScripts } from "./site.js";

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
  return /** @type {ReadableStream} */ (response.body).pipeThrough(counter);
}

export async function load() {
  const progress = element("progress", HTMLProgressElement);
  progress.hidden = false;

  const [manifest, response] = await Promise.all([
    get("luamino.json").then(
      (it) => /** @type {Promise<import("./site.js").Manifest>} */ (it.json()),
    ),
    get("js/luamino_bg.packed"),
  ]);
  progress.max = manifest.moduleBytes;
  const packed = counted(response, (bytes) => (progress.value = bytes));
  const bytes = await new Response(new XzReadableStream(packed)).arrayBuffer();
  const module = await WebAssembly.compile(bytes);
  await init({ module_or_path: module });
  return { kit: { module, manifest }, site: siteScripts(manifest) };
}

// The page's JavaScript, with the packages that it uses, and the worker that keeps the site offline.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

import * as esbuild from "esbuild";

import { ROOT } from "./toolchain.js";

const SITE = path.join(ROOT, "web", "site");
const OPTIONS = /** @type {const} */ ({
  bundle: true,
  minify: true,
  target: "es2022",
  absWorkingDir: SITE,
});

/**
 * Other pages import `js/luamino.js`, so it stays a file of its own.
 * @type {esbuild.Plugin}
 */
const BINDINGS_APART = {
  name: "bindings apart",
  setup: (build) =>
    build.onResolve({ filter: /\/luamino\.js$/ }, () => ({ path: "./luamino.js", external: true })),
};

/**
 * The licence of each package that the bundle has code from. One with no file for that has its
 * notice in a comment, which the bundle keeps.
 * @param {string[]} inputs its source files
 */
function licences(inputs) {
  const folderOf = (/** @type {string} */ input) =>
    input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
  const folders = [...new Set(inputs.flatMap(folderOf))].sort();
  const licence = (/** @type {string} */ folder) => {
    const file = fs.readdirSync(path.join(SITE, folder)).find((name) => /^licen[cs]e/i.test(name));
    const read = (/** @type {string} */ name) =>
      fs.readFileSync(path.join(SITE, folder, name), "utf8");
    const text = file ? read(file) : `Licence: ${JSON.parse(read("package.json")).license}\n`;
    return `${folder.split("node_modules/").at(-1)}\n\n${text}`;
  };
  return folders.map(licence).join(`\n${"-".repeat(80)}\n`);
}

/**
 * What the page imports only when it is wanted, such as the editor, goes in files of its own.
 * @param {string} folder
 * @param {string} bindings the file that wasm-bindgen wrote
 */
export async function bundlePage(folder, bindings) {
  const outdir = path.join(folder, "js");
  await esbuild.build({ ...OPTIONS, entryPoints: [bindings], outdir, format: "esm" });
  const { metafile } = await esbuild.build({
    ...OPTIONS,
    entryPoints: ["js/main.js", "js/worker.js"],
    outdir,
    format: "esm",
    splitting: true,
    metafile: true,
    plugins: [BINDINGS_APART],
  });
  const manual = await esbuild.build({
    ...OPTIONS,
    entryPoints: ["js/manual/main.js"],
    outfile: path.join(folder, "manual", "manual.js"),
    format: "esm",
    metafile: true,
  });
  const inputs = Object.keys({ ...metafile.inputs, ...manual.metafile.inputs });
  fs.writeFileSync(path.join(outdir, "licences.txt"), licences(inputs));
}

/**
 * It lists every other file but the manual's, so it is written last.
 * @param {string} folder
 * @param {string[]} paths
 */
export async function bundleServiceWorker(folder, paths) {
  const hash = (/** @type {Buffer | string} */ contents) =>
    `sha256-${createHash("sha256").update(contents).digest("base64")}`;
  const kept = paths.filter((file) => !file.startsWith("manual/"));
  const hashes = kept.map((file) => [file, hash(fs.readFileSync(path.join(folder, file)))]);
  const release = { hash: hash(hashes.join()), files: Object.fromEntries(hashes) };
  const define = { RELEASE: JSON.stringify(release) };
  await esbuild.build({ ...OPTIONS, entryPoints: ["service-worker.js"], outdir: folder, define });
}

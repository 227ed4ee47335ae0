// Reads the docs, and every file of the project that they link to, as the manual's pages.

import fs from "node:fs";
import { posix } from "node:path";

import { filesUnder } from "../scripts.js";
import { Failure, ROOT } from "../toolchain.js";
import { exampleReader } from "./examples.js";
import { escape, listing, render } from "./markdown.js";

/**
 * @typedef {object} Page
 * @property {string} path in the manual's folder
 * @property {string} title
 * @property {string} html
 * @property {import("./markdown.js").Section[]} sections
 * @property {string} [part] of the contents. A page with none is reached only by its links
 */
/**
 * @typedef {object} Manual
 * @property {Page[]} pages
 * @property {Map<string, string>} images each one's file in the project, by its path in the manual
 * @property {Record<string, import("./examples.js").Example>} examples
 */

const TUTORIAL = "modding";
/** The pages that lead each part of the contents. Any other joins the reference or the last part. */
const PARTS = {
  Playing: ["playing", "coach", "packs", "versus"],
  Modding: [TUTORIAL, "studio", "recipes"],
  Reference: ["pack", "pieces", "game"].map((name) => `reference/${name}`),
  More: ["commands", "replays", "files"],
};
const FOR_DEVELOPERS = ["architecture", "performance", "protocol", "sandbox"];

/** @returns {[file: string, part: string][]} */
function contents() {
  const names = filesUnder(`${ROOT}/docs`).flatMap((it) => it.match(/(.*)\.md$/)?.[1] ?? []);
  const placed = [...Object.values(PARTS).flat(), ...FOR_DEVELOPERS];
  const others = names.filter((name) => !placed.includes(name)).sort();
  const partOf = (/** @type {string} */ name) => (name.includes("/") ? "Reference" : "More");
  return Object.entries(PARTS).flatMap(([part, first]) =>
    [...first, ...others.filter((name) => partOf(name) === part)].map(
      (name) => /** @type {[string, string]} */ ([`docs/${name}.md`, part]),
    ),
  );
}

/** @param {string} file from the project's folder */
const inManual = (file) =>
  file.startsWith("docs/") ? file.slice("docs/".length) : `source/${file}`;

/** @param {string} file */
const pageOf = (file) => `${inManual(file).replace(/\.md$/, "")}.html`;

/**
 * @param {string} from a page
 * @param {string} to
 */
export const relative = (from, to) => posix.relative(`/${posix.dirname(from)}`, `/${to}`);

/** @param {string} page */
export const rootFrom = (page) => "../".repeat(page.split("/").length);

/**
 * A picture's size keeps the text under it still, as it arrives.
 * @param {string} file
 */
function sizeOf(file) {
  if (!file.endsWith(".png")) return "";
  const png = fs.readFileSync(`${ROOT}/${file}`);
  return ` width="${png.readUInt32BE(16)}" height="${png.readUInt32BE(20)}"`;
}

/**
 * @param {string} file
 * @param {Manual} manual gets its pictures and its examples
 * @param {(file: string) => void} reach is told of each file that it links to
 * @returns {Page}
 */
function readPage(file, { images, examples }, reach) {
  const path = pageOf(file);
  const find = (/** @type {string} */ href) => {
    const target = posix.join(posix.dirname(file), href).replace(/\/$/, "");
    if (!target.startsWith("..") && fs.existsSync(`${ROOT}/${target}`)) return target;
    throw new Failure(`${file} links to ${href}, which is not in the project`);
  };
  const link = (/** @type {string} */ href) => {
    if (href.includes("://")) return `href="${escape(href)}" target="_blank" rel="noreferrer"`;
    const [, name, heading] = href.match(/([^#]*)(.*)/) ?? [];
    const target = name && find(name);
    if (target) reach(target);
    return `href="${escape((target && relative(path, pageOf(target))) + heading)}"`;
  };
  const image = (/** @type {string} */ href) => {
    const target = find(href);
    images.set(inManual(target), target);
    return `src="${escape(relative(path, inManual(target)))}"${sizeOf(target)}`;
  };
  const readExample = exampleReader(file === `docs/${TUTORIAL}.md`);
  let count = 0;
  /** @type {import("./markdown.js").Hooks["example"]} */
  const example = (code, section) => {
    const id = `${path.replace(/\.html$/, "")}/${++count}`;
    examples[id] = readExample(code, section.id.slice(0, 50));
    const href = `${rootFrom(path)}#try=${id}`;
    return `<a class="button" href="${href}" target="luamino" data-example="${id}">Try it</a>`;
  };

  const plain = (/** @type {string} */ body) => {
    return { path, title: file, html: `<h1>${escape(file)}</h1>\n${body}`, sections: [] };
  };
  if (fs.statSync(`${ROOT}/${file}`).isDirectory()) {
    const item = (/** @type {string} */ name) =>
      `<li><a ${link(`${posix.basename(file)}/${name}`)}>${escape(name)}</a></li>`;
    return plain(`<ul>${filesUnder(`${ROOT}/${file}`).sort().map(item).join("\n")}</ul>`);
  }
  const text = fs.readFileSync(`${ROOT}/${file}`, "utf8");
  if (!file.endsWith(".md")) return plain(listing(text, file.endsWith(".lua")));
  const { html, sections } = render(text, { link, image, example });
  return { path, title: sections[0].title, html, sections };
}

/** @returns {Manual} */
export function readManual() {
  /** @type {Manual} */
  const manual = { pages: [], images: new Map(), examples: {} };
  /** @type {Map<string, string | undefined>} */
  const files = new Map(contents());
  for (const [file, part] of files) {
    const page = readPage(file, manual, (other) => files.set(other, files.get(other)));
    manual.pages.push({ ...page, part });
  }
  return manual;
}

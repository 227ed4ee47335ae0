// Writes the manual's folder: its pages, its contents, and what its search and Try it fetch.

import fs from "node:fs";
import path from "node:path";

import { ROOT } from "../toolchain.js";
import { escape } from "./markdown.js";
import { relative, rootFrom } from "./pages.js";

/** @typedef {import("./pages.js").Page} Page */

const FRONT = "index.html";

/** @param {Page} page */
const shortTitle = ({ title }) => title.replace(/^Reference: (.)/, (_, it) => it.toUpperCase());

/**
 * @param {Page[]} pages
 * @param {string} from the page that it is on
 */
function contents(pages, from) {
  const parts = new Set(pages.flatMap(({ part }) => part ?? []));
  const item = (/** @type {Page} */ page) => {
    const current = page.path === from ? ` aria-current="page"` : "";
    return `<li><a href="${relative(from, page.path)}"${current}>${escape(shortTitle(page))}</a></li>`;
  };
  const list = (/** @type {string} */ part) =>
    `<h2>${part}</h2>\n<ul>${pages.flatMap((it) => (it.part === part ? item(it) : [])).join("")}</ul>`;
  return [...parts].map(list).join("\n");
}

/** @param {Page} page */
function withOutline({ html, sections }) {
  const items = sections
    .filter(({ depth }) => depth === 2)
    .map(({ id, title }) => `<li><a href="#${id}">${escape(title)}</a></li>`);
  if (items.length < 3) return html;
  const outline = `<details><summary>On this page</summary><ul>${items.join("")}</ul></details>`;
  return html.replace("</h1>", (end) => end + outline);
}

/**
 * @param {Page} page
 * @param {Page[]} pages
 */
function wholePage(page, pages) {
  const [root, to] = [rootFrom(page.path), (/** @type {string} */ it) => relative(page.path, it)];
  const side = `<nav aria-label="Contents" class="contents">${contents(pages, page.path)}</nav>`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">
<title>${escape(page.title)} · Luamino</title>
<link rel="icon" href="${root}icon.svg">
<link rel="stylesheet" href="${root}base.css">
<link rel="stylesheet" href="${to("manual.css")}">
<script type="module" src="${to("manual.js")}"></script>
</head>
<body>
<header>
<a class="button" href="${to(FRONT)}">Contents</a>
<input id="search" type="search" placeholder="Search" aria-label="Search the manual" autocomplete="off" autocapitalize="off">
<a id="leave" class="button" href="${root}" target="luamino">The game</a>
</header>
${page.path === FRONT ? "" : side}
<main>
<div id="found" hidden><p id="tally" role="status"></p><ul id="results"></ul></div>
<article>
${withOutline(page)}</article>
</main>
</body>
</html>
`;
}

/**
 * @param {Page} page
 * @returns {import("../../site/js/manual/search.js").Entry[]}
 */
function searchEntries(page) {
  const tidy = (/** @type {string} */ text) => text.replace(/\s+/g, " ").trim();
  // The command line and the formats reuse many of the names that a modder looks for.
  const weight = page.part === "More" ? 0.5 : 1;
  return page.sections.flatMap(({ id, title, depth, text, rows }) => [
    {
      link: `${page.path}#${id}`,
      title,
      place: depth > 1 ? page.title : "",
      text: tidy(text),
      weight,
    },
    ...rows.map((row) => ({
      link: `${page.path}#${row.id}`,
      title: row.names.join(", "),
      place: depth > 1 ? `${page.title} › ${title}` : page.title,
      text: Object.values(row.cells).filter(Boolean).join(" · "),
      weight,
    })),
  ]);
}

/**
 * @param {string} folder
 * @param {import("./pages.js").Manual} manual
 */
export function writeManual(folder, { pages, images, examples }) {
  /** @type {(name: string, text: string) => void} */
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  };
  const html = `<h1>The manual</h1>\n<div class="contents">${contents(pages, FRONT)}</div>\n`;
  for (const page of [{ path: FRONT, title: "The manual", html, sections: [] }, ...pages]) {
    write(page.path, wholePage(page, pages));
  }
  images.forEach((file, name) => fs.cpSync(path.join(ROOT, file), path.join(folder, name)));
  write("examples.json", JSON.stringify(examples));
  write("search.json", JSON.stringify(pages.filter(({ part }) => part).flatMap(searchEntries)));
}

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

import { ROOT } from "../tools/toolchain.js";

export const DIST = path.join(ROOT, "web", "dist");
const IS_FIREFOX = process.env.BROWSER === "firefox";
/** For a test that needs Chromium's own protocol, or its imitation of a phone. */
export const IN_CHROMIUM = { skip: IS_FIREFOX };
export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = {
  viewport: { width: 390, height: 740 },
  deviceScaleFactor: 3,
  isMobile: true,
  hasTouch: true,
};

const FOLDER = "/some/sub folder/";
const PATIENCE_MILLISECONDS = 30_000;
const COUNTDOWN_MILLISECONDS = 1200;
/** As on a plain host, WebAssembly has no type here. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "luamino-web-"));
const DOWNLOADS = path.join(scratch, "downloads");
let browser;
after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true, maxRetries: 10 });
});

function find(variable, names) {
  const folders = process.env.PATH.split(path.delimiter);
  const files = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? files.find((file) => fs.existsSync(file));
  return found ?? assert.fail(`${names[0]} is not on PATH: install it, or set ${variable}`);
}

function launchBrowser() {
  if (!IS_FIREFOX) return chromium.launch({ executablePath: findChromium() });
  // This channel drives a Firefox as Mozilla ships it. Playwright is held at 1.64, since 1.65 sends
  // a command that Firefox 153 lacks.
  const executablePath = find("FIREFOX", ["firefox", "firefox-esr"]);
  return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath: DOWNLOADS });
}

const findChromium = () => find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);

/**
 * A tab in a Chromium of its own that can really be hidden and frozen. Playwright's own tabs always
 * count as in front, and their timers are never slowed.
 */
export async function realTab(t) {
  const profile = `--user-data-dir=${fs.mkdtempSync(scratchPath("profile-"))}`;
  const flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", profile];
  const quiet = ["--disable-background-networking", "--window-size=1280,900", "about:blank"];
  const child = spawn(findChromium(), [...flags, ...quiet], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  let address;
  for await (const line of readline.createInterface(child.stderr)) {
    if ((address = line.match(/ws:\S+/)?.[0])) break;
  }
  child.stderr.resume();
  const own = await chromium.connectOverCDP(address, { noDefaults: true });
  t.after(async () => {
    child.kill();
    await exited;
  });
  const [context] = own.contexts();
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const [page] = context.pages();
  const [other, session] = [await context.newPage(), await context.newCDPSession(page)];
  const tab = new Visitor(page, {});
  const bringToFront = async (front) => {
    await front.bringToFront();
    const isSo = (isHidden) => document.hidden === isHidden;
    await page.waitForFunction(isSo, front === other, { polling: 50 });
  };
  await bringToFront(page);
  return Object.assign(tab, {
    hide: () => bringToFront(other),
    show: () => bringToFront(page),
    async freeze(milliseconds) {
      await tab.hide();
      await session.send("Page.setWebLifecycleState", { state: "frozen" });
      await setTimeout(milliseconds);
      await session.send("Page.setWebLifecycleState", { state: "active" });
      await tab.show();
    },
  });
}

/** Serves a site from a sub-folder on loopback, and lists the files that it has served. */
async function serve(t, site) {
  const served = [];
  const server = http.createServer((request, response) => {
    const asked = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const file = path.join(site, asked.slice(FOLDER.length) || "index.html");
    if (!asked.startsWith(FOLDER) || !fs.existsSync(file)) return response.writeHead(404).end();
    served.push(file);
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type }).end(fs.readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const unplug = () => server.close().closeAllConnections();
  t.after(unplug);
  return {
    address: `http://127.0.0.1:${server.address().port}${encodeURI(FOLDER)}`,
    served,
    unplug,
  };
}

/** A new visitor, with nothing stored, who has not yet gone to the site. */
export async function visitor(t, { device = DESKTOP, site = DIST, installs = false } = {}) {
  browser ??= await launchBrowser();
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  t.after(() => context.close());
  if (!installs) await context.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await context.addInitScript(standInForTheClipboard);
  await context.addInitScript(
    () => window.StorageManager && (StorageManager.prototype.persist = async () => true),
  );
  return new Visitor(await context.newPage(), await serve(t, site));
}

function standInForTheClipboard() {
  if (window.Clipboard) Clipboard.prototype.writeText = async (text) => void (window.copied = text);
}

/** The game pauses itself after a stall, so a busy machine's stalls are kept from its clock. */
function hideStalls() {
  const realTime = performance.now.bind(performance);
  let [last, time] = [0, 0];
  performance.now = () => {
    const now = realTime();
    [last, time] = [now, time + Math.min(now - last, 100)];
    return time;
  };
  setInterval(performance.now, 20);
}

/** Opens the site. The test fails if the page throws, or asks for anything that the site lacks. */
export async function visit(t, link = "", { before, realClock, ...options } = {}) {
  const tab = await visitor(t, options);
  const troubles = [];
  tab.page.on("pageerror", (error) => troubles.push(error.message));
  tab.page.on("console", (line) => line.type() === "error" && troubles.push(line.text()));
  tab.page.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:.*/, tab.address)
        .startsWith(tab.address)
    )
      troubles.push(request.url());
  });
  t.after(() => assert.deepEqual(troubles, []));
  if (!realClock) await tab.page.context().addInitScript(hideStalls);
  if (before) await tab.page.context().addInitScript(before);
  await tab.go(link);
  return tab;
}

class Visitor {
  constructor(page, server) {
    Object.assign(this, { page, server, address: server.address });
  }

  async secondTab(link) {
    const tab = new Visitor(await this.page.context().newPage(), this.server);
    await tab.go(link);
    return tab;
  }

  async reload() {
    await this.page.reload();
    await this.#starts();
  }

  /** On a busy machine, the page is up before its scripts have been checked. */
  async #starts() {
    await this.page.waitForSelector("canvas[data-screen]");
    await this.page.waitForSelector("#checking", { state: "hidden" });
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  async go(link = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.address + link);
    await this.#starts();
  }

  screen() {
    return this.page.getAttribute("canvas", "data-screen");
  }

  /** On the way to a game, this goes past its rules. */
  async reaches(screen) {
    await this.page.waitForSelector(`canvas:is([data-screen=${screen}], [data-screen=rules])`);
    if (screen !== "rules" && (await this.screen()) === "rules") await this.taps("Play");
    await this.page.waitForSelector(`canvas[data-screen=${screen}]`);
    if (screen === "playing") await this.lets(COUNTDOWN_MILLISECONDS);
  }

  /** Lets time pass by the game's clock. */
  async lets(milliseconds) {
    const end = (await this.page.evaluate(() => performance.now())) + milliseconds;
    await this.page.waitForFunction((end) => performance.now() > end, end);
  }

  /** Waits for text in the game, or in another part of the page. */
  async shows(pattern, part = "canvas") {
    const matching = this.page.locator(part).filter({ hasText: pattern });
    await matching.waitFor().catch(async () => {
      assert.match(await this.page.textContent(part), pattern);
    });
  }

  /** Clicks each of these texts in the game, as soon as it shows. */
  async taps(...texts) {
    for (const text of texts) {
      const place = await this.page.waitForFunction((text) => {
        const canvas = document.querySelector("canvas");
        const label = canvas.labels?.findLast((label) => label.text === text);
        const scale = canvas.clientWidth / canvas.width;
        return label && { x: label.x * scale, y: label.y * scale };
      }, text);
      await this.page.click("canvas", { position: await place.jsonValue() });
      await this.page.waitForTimeout(300);
    }
  }

  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Has the touch controls show their pad, by the setting for that. */
  async turnOnPad() {
    await this.taps("Settings");
    await this.page.mouse.wheel(0, 3000);
    await this.page.waitForTimeout(500);
    await this.taps("Buttons on a touch screen", "‹ Back");
  }

  async start() {
    const { width } = await this.page.locator("canvas").boundingBox();
    const hasTouch = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    await this.page[hasTouch ? "tap" : "click"]("canvas", { position: { x: width / 2, y: 170 } });
    await this.reaches("playing");
  }

  /** Drops pieces until the game is over. */
  async finish() {
    const isOver = async () => (await this.screen()) !== "playing";
    while (!(await isOver())) {
      await this.press("Space");
      await this.page.waitForTimeout(200);
    }
    await this.reaches("results");
  }

  async openStudio() {
    if (await this.page.isHidden("#studio")) await this.page.click("#to-studio");
    await this.page.waitForSelector(".cm-content");
    // The game draws at its new size in the next frame.
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /** Pastes over all that is in the editor. */
  async edit(source) {
    await this.openStudio();
    await this.page.focus(".cm-content");
    await this.press("ControlOrMeta+a");
    await this.page.$eval(
      ".cm-content",
      (editor, text) => {
        const paste = new Event("paste", { bubbles: true, cancelable: true });
        editor.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => text } }));
      },
      source,
    );
  }

  /** Types at the end of the editor's text. */
  async type(text) {
    await this.openStudio();
    await this.page.focus(".cm-content");
    await this.press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  /** What the editor shows, if it is short enough to be all in the page. */
  async source() {
    await this.openStudio();
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** The whole of the script in the editor, if it is one file. */
  async wholeSource() {
    await this.page.click("#scripts");
    const name = await this.page.textContent("#script-name");
    const file = await this.download(() => this.click(`Download ${name}`));
    await this.click("Close");
    return fs.readFileSync(file, "utf8");
  }

  /** Adds a script of this name, as a dropped file does. */
  async add(name, source) {
    await this.drop(`${name}.lua`, source);
    await this.shows(new RegExp(`^${name}$`), "#script-name");
    await this.shows(/found|warnings|cannot use/, "#verdict");
  }

  /** The names in the list of scripts. */
  async scripts() {
    await this.openStudio();
    await this.page.click("#scripts");
    const names = await this.page.locator("dialog button.name").allTextContents();
    await this.click("Close");
    return names;
  }

  async choose(script) {
    await this.openStudio();
    await this.page.click("#scripts");
    await this.click(script);
  }

  /** The text of each version of the script in the editor, the latest first. */
  async versions() {
    await this.click("History");
    await this.page.waitForSelector("dialog select");
    const texts = [];
    for (let index = 0; index < (await this.page.locator("dialog option").count()); index++) {
      await this.page.selectOption("dialog select", { index });
      texts.push(await this.page.textContent("dialog .whole"));
    }
    await this.click("Close");
    return texts;
  }

  async drop(name, contents) {
    await this.page.$eval(
      "canvas",
      (canvas, [name, base64]) => {
        const dataTransfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
        const drop = new Event("drop", { bubbles: true, cancelable: true });
        canvas.dispatchEvent(Object.assign(drop, { dataTransfer }));
      },
      [name, Buffer.from(contents).toString("base64")],
    );
  }

  /** Opens a file with the page's own picker. */
  pick(file) {
    return this.page.setInputFiles("#picker", file);
  }

  /** The player's files that are in the database, each as one character for a byte. */
  files() {
    return this.page.evaluate(async () => {
      const answer = (request) =>
        new Promise((it) => (request.onsuccess = () => it(request.result)));
      const database = await answer(indexedDB.open("luamino-files"));
      const files = database.transaction("files").objectStore("files");
      const [names, contents] = await Promise.all([files.getAllKeys(), files.getAll()].map(answer));
      database.close();
      const text = (bytes) => bytes.reduce((all, byte) => all + String.fromCharCode(byte), "");
      return Object.fromEntries(names.map((name, at) => [name, text(contents[at])]));
    });
  }

  /** Waits until the stored files pass these assertions, and gives them. */
  async stores(check) {
    for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await setTimeout(100)) {
      const files = await this.files();
      try {
        check(files);
        return files;
      } catch (error) {
        if (Date.now() > end) throw error;
      }
    }
  }

  async download(act) {
    if (IS_FIREFOX) return Promise.resolve(act()).then(takeFirefoxsDownload);
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return write(download.suggestedFilename(), fs.readFileSync(await download.path()));
  }

  saveReplay() {
    // A phone hides the button in play.
    return this.download(() => this.page.$eval("#save-replay", (button) => button.click()));
  }

  /** The game so far, as the desktop program reports it from the page's replay. */
  async report() {
    return verifyNatively(await this.saveReplay());
  }

  async copyLink() {
    await this.page.evaluate(() => delete window.copied);
    await this.page.click("#copy-link");
    const link = await (await this.page.waitForFunction(() => window.copied)).jsonValue();
    assert.ok(link.startsWith(this.address), link);
    return link.slice(this.address.length);
  }

  async verify(file) {
    const json = await this.page.evaluate(
      async (base64) => {
        const { verifyReplay } = await import("./js/luamino.js");
        return verifyReplay(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
      },
      fs.readFileSync(file, "base64"),
    );
    return JSON.parse(json);
  }
}

/** Playwright tells of none that a page's script starts. */
async function takeFirefoxsDownload() {
  for (let waited = 0; waited < PATIENCE_MILLISECONDS; waited += 100) {
    await setTimeout(100);
    const names = fs.readdirSync(DOWNLOADS);
    const file = path.join(DOWNLOADS, names[0] ?? "");
    if (names.length !== 1 || file.endsWith(".part") || fs.statSync(file).size === 0) continue;
    fs.renameSync(file, scratchPath(names[0]));
    return scratchPath(names[0]);
  }
  assert.fail("nothing was downloaded");
}

export function scratchPath(name) {
  return path.join(scratch, name);
}

export function write(name, contents) {
  const file = scratchPath(name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
  return file;
}

/** The desktop program, which `web/test` has built. */
const PROGRAM = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", "luamino");
const env = { ...process.env, LUAMINO_HOME: scratchPath("home") };

export function luamino(...args) {
  return luaminoAt("home", ...args);
}

/** With this scratch folder as the user's. */
export function luaminoAt(home, ...args) {
  return execFileSync(PROGRAM, args, {
    encoding: "utf8",
    env: { ...env, LUAMINO_HOME: scratchPath(home) },
  });
}

/** Starts the desktop program, which runs until the test ends. */
export function launch(t, ...args) {
  const child = spawn(PROGRAM, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill());
  const firstLine = once(readline.createInterface(child.stdout), "line").then(([line]) => line);
  return { firstLine, kill: () => child.kill() };
}

export function verifyNatively(file) {
  return JSON.parse(luamino("replay", file, "--verify", "--json"));
}

/** A mod whose function has this body, from line 2. */
export function mod(body) {
  return `return function(pack)\n${body}\nend`;
}

/** A mod that puts the value of a Lua expression on the side panel. */
export function showing(expression) {
  return mod(`pack:on("start", function(game) game:show("Note", ${expression}) end)`);
}

/** A mod that counts its games among its saved values, and shows the count as `visit 1`. */
export const COUNTER = mod(`pack:on("start", function(game)
  local visits = (game.saved.visits or 0) + 1
  game:save("visits", visits)
  game:show("Note", "visit " .. visits)
end)`);

/** A pack that is `modern` under another name. */
export function pack(name) {
  return `local pack = require("luamino").extend "modern"\npack.name = "${name}"\nreturn pack`;
}

/** As the first release put a mod in a link. */
export function scriptParameter(source) {
  return `script=${Buffer.from(source).toString("base64url")}`;
}

export async function assertAccessible(page) {
  await page.evaluate(`${axe.source}; 0`);
  const { violations } = JSON.parse(
    await page.evaluate(async () => JSON.stringify(await window.axe.run({ iframes: false }))),
  );
  assert.deepEqual(
    violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`)),
    [],
  );
}

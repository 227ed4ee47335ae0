// A worker. It does one job and answers, or else runs the bot or the coach until it is terminated.

import {
  StudioJob,
  BotWorker,
  Files,
  initSync,
  scriptsInBackup,
  takePrinted,
  wantsFonts,
  wholeLink,
} from "./luamino.js";
import { fetchWholeFonts, siteScripts } from "./site.js";

/** @typedef {import("./luamino.js").Scripts} Scripts */
/** @typedef {import("./scripts/library.js").Script} Script */
/** @typedef {{ script: Script, others: Script[], choice: string }} Subject */
/** @typedef {import("./scripts/problems.js").Outcome} Outcome */
/** @typedef {import("./scripts/files.js").Tree} Tree */
/** @typedef {import("./storage/backup.js").Imported} Imported */

/**
 * @param {Scripts} site
 * @param {Subject} subject
 */
function job(site, { script, others, choice }) {
  return new StudioJob(site, JSON.stringify(others), JSON.stringify(script), choice, script.copyOf);
}

/** @param {string} json what a job has returned */
const withPrinted = (json) => ({ ...JSON.parse(json), printed: takePrinted() });

export const JOBS = {
  /** @type {(site: Scripts, subject: Subject) => import("./scripts/problems.js").Verdict} */
  vet: (site, subject) => withPrinted(job(site, subject).vet()),
  /** @type {(site: Scripts, subject: Subject) => Outcome} */
  check: (site, subject) => withPrinted(job(site, subject).check()),
  /** @type {(site: Scripts, subject: Subject) => Outcome} */
  test: (site, subject) => withPrinted(job(site, subject).test()),
  /** @type {(site: Scripts, subject: Subject) => Outcome} */
  sim: (site, subject) => withPrinted(job(site, subject).sim()),
  /** @type {(site: Scripts, subject: Subject) => string} */
  firstTests: (site, subject) => job(site, subject).firstTests(),

  /** @type {(site: Scripts, subject: Subject) => Promise<ImageData>} */
  async sheet(site, subject) {
    let picture = job(site, subject).sheet();
    if (wantsFonts()) picture = await fetchWholeFonts().then(() => job(site, subject).sheet());
    return new ImageData(new Uint8ClampedArray(picture.rgba), picture.width);
  },

  /** @type {(site: Scripts, sources: Tree) => { scripts: Imported[], problems: string[] }} */
  scriptsInBackup(_, sources) {
    const files = new Files();
    sources.forEach(([path, contents]) => files.add(path, contents));
    return JSON.parse(scriptsInBackup(files));
  },

  /** @type {(site: Scripts, what: { scripts: Script[], link: string }) => string} */
  link: (site, { scripts, link }) => wholeLink(site, JSON.stringify(scripts), link),
};

function runBot() {
  const bot = new BotWorker();
  onmessage = ({ data }) => {
    const reply = bot.handle(data);
    if (reply) postMessage(reply);
  };
}

onmessage = async ({ data: { module, manifest, job, input } }) => {
  initSync({ module });
  if (!job) return runBot();
  try {
    const work = JOBS[/** @type {keyof typeof JOBS} */ (job)];
    postMessage({ result: await work(siteScripts(manifest), input) });
  } catch (error) {
    postMessage({ failure: /** @type {Error} */ (error).message });
  }
};

// Check, Test, Sheet and Sim, each of which runs in a worker until it ends or is stopped.

import { downloadPicture, element, isAbort, make, onClick, sentence } from "../page.js";
import { button, dialog } from "./dialogs.js";

/** @typedef {import("../scripts/problems.js").Problem} Problem */
/**
 * @typedef {object} ToolCallbacks
 * @property {() => import("../worker.js").Subject} subject
 * @property {(problems: Problem[]) => void} report
 * @property {(lines: string[]) => void} print
 * @property {(text: string) => void} addTests
 */

const TITLES = { check: "Check", test: "Tests", sheet: "Sheet", sim: "Simulation" };

/**
 * @param {string} name
 * @param {ImageData} pixels
 */
function showSheet(name, pixels) {
  const ariaLabel = `Every facing and kick of ${name}, and its score and speed curves`;
  const { width, height } = pixels;
  const picture = make("canvas", { width, height, role: "img", ariaLabel });
  picture.getContext("2d")?.putImageData(pixels, 0, 0);
  const save = button("Download the picture", () => downloadPicture(`${name}-sheet`, picture));
  dialog(`The sheet of ${name}`, picture, save).className = "wide-dialog";
}

export class Tools {
  #parts;
  #studio;
  #output = element("output", HTMLElement);
  #running = new AbortController();

  /**
   * @param {import("../main.js").Parts} parts
   * @param {ToolCallbacks} studio
   */
  constructor(parts, studio) {
    this.#parts = parts;
    this.#studio = studio;
    for (const job of /** @type {(keyof TITLES)[]} */ (Object.keys(TITLES))) {
      onClick(job, () => this.run(job));
    }
  }

  /** Stops the running tool, and clears its output. */
  clear() {
    this.#running.abort();
    this.#output.replaceChildren();
  }

  /** @param {keyof TITLES} job */
  async run(job) {
    this.clear();
    this.#studio.report([]);
    const { signal } = (this.#running = new AbortController());
    const [{ workers }, subject] = [this.#parts, this.#studio.subject()];
    const hasTests = Object.keys(subject.script.files).some((it) => /^tests\/[^/]+$/.test(it));
    if (job === "test" && !hasTests) return this.#offerTests();
    this.#show(job, "Running…", "", "Stop");
    try {
      if (job === "sheet") {
        showSheet(subject.script.name, await workers.run(job, subject, signal));
        return this.clear();
      }
      const { text, problems, printed } = await workers.run(job, subject, signal);
      this.#studio.print(printed);
      const hasErrors = problems.some(({ severity }) => severity === "error");
      this.#show(job, text || "It could not be run.", hasErrors ? "bad" : "", "Hide");
      this.#studio.report(problems);
    } catch (error) {
      if (!isAbort(error)) this.#show(job, sentence(error), "bad", "Hide");
    }
  }

  #offerTests() {
    this.#show("test", "This script has no tests yet.", "", "Hide");
    const add = async () => {
      const { signal } = this.#running;
      this.#studio.addTests(
        await this.#parts.workers.run("firstTests", this.#studio.subject(), signal),
      );
      await this.run("test");
    };
    this.#output.append(button("Add a test", add, { className: "primary" }));
  }

  /**
   * @param {keyof TITLES} job
   * @param {string} text
   * @param {string} className
   * @param {string} dismissal
   */
  #show(job, text, className, dismissal) {
    const dismiss = button(dismissal, () => {
      this.clear();
      this.#studio.report([]);
      element(job, HTMLElement).focus();
    });
    const report = () => make("pre", { className: `report ${className}`, tabIndex: 0 }, text);
    const enlarge = () => (dialog(TITLES[job], report()).className = "wide-dialog");
    const buttons = text.split("\n").length > 8 ? [button("Enlarge", enlarge), dismiss] : [dismiss];
    const bar = make("div", { className: "bar" }, make("h3", {}, TITLES[job]), ...buttons);
    this.#output.replaceChildren(bar, report());
  }
}

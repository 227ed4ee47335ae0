// Starts workers. Each job has one of its own, so that any job can be stopped at once.

/** @typedef {typeof import("./worker.js").JOBS} Jobs */

export class Workers {
  #kit;

  /** @param {{ module: WebAssembly.Module, manifest: import("./site.js").Manifest }} kit */
  constructor(kit) {
    this.#kit = kit;
  }

  /** @param {object} [order] with none, it thinks for the bot */
  start(order) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ ...this.#kit, ...order });
    return worker;
  }

  /**
   * @template {keyof Jobs} J
   * @param {J} job
   * @param {Parameters<Jobs[J]>[1]} input
   * @param {AbortSignal} [signal]
   */
  async run(job, input, signal) {
    signal?.throwIfAborted();
    const worker = this.start({ job, input });
    /** @type {Promise<Awaited<ReturnType<Jobs[J]>>>} */
    const answer = new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = () => reject(new Error("the browser could not run a worker"));
      worker.onmessage = ({ data }) =>
        "failure" in data ? reject(new Error(data.failure)) : resolve(data.result);
    });
    return answer.finally(() => worker.terminate());
  }
}

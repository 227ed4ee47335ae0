// The game's end of the post to a worker that thinks for the bot.

export class Thinker {
  #worker;
  /** @type {Uint8Array[]} */
  #replies = [];

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#replies.push(data);
    worker.onerror = () => this.#replies.push(new Uint8Array());
  }

  /** @param {Uint8Array} letter a view of the game's memory, good for this call alone */
  send(letter) {
    this.#worker.postMessage(letter.slice());
  }

  receive() {
    return this.#replies.shift();
  }

  close() {
    this.#worker.terminate();
  }
}

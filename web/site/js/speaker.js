// Plays the game's sounds.

import { sampleRate, samples } from "./luamino.js";

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();

  /** A browser lets sound start only in answer to the player. */
  constructor() {
    if (!("AudioContext" in window)) return;
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true });
    }
  }

  #wake() {
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  /**
   * @param {string} name
   * @param {number} volume
   */
  play(name, volume) {
    const context = this.#context;
    if (context?.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer: this.#buffer(name) });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.start();
  }

  /** @param {string} name */
  #buffer(name) {
    let buffer = this.#buffers.get(name);
    if (!buffer) {
      const wave = samples(name);
      buffer = new AudioBuffer({ length: wave.length, sampleRate: sampleRate() });
      buffer.getChannelData(0).set(wave);
      this.#buffers.set(name, buffer);
    }
    return buffer;
  }
}

// What the game asks of the page. `src/web/host.rs` declares the same methods.

import { canvas, element, toast } from "./page.js";
import { Socket } from "./socket.js";
import { Speaker } from "./speaker.js";

export class Host {
  #context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  #speaker = new Speaker();
  socket = new Socket();

  /**
   * @param {number} width
   * @param {number} height
   */
  setSize(width, height) {
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {Uint8Array<ArrayBuffer>} rgba a view of the game's memory, good for this call alone
   */
  paint(x, y, width, rgba) {
    const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
    this.#context.putImageData(new ImageData(pixels, width), x, y);
  }

  /**
   * @param {string} name
   * @param {number} volume
   */
  playSound(name, volume) {
    this.#speaker.play(name, volume);
  }

  /**
   * @param {string} name what `playSound` will know it by
   * @param {Float32Array} samples a view of the game's memory, good for this call alone
   */
  keepSound(name, samples) {
    this.#speaker.keep(name, samples);
  }

  /**
   * @param {Float32Array} samples a view of the game's memory, good for this call alone
   * @param {number} delay seconds from now
   * @param {number} volume
   */
  queueMusic(samples, delay, volume) {
    this.#speaker.queueMusic(samples, delay, volume);
  }

  stopMusic() {
    this.#speaker.stopMusic();
  }

  /** @param {boolean} wanted */
  setFullscreen(wanted) {
    if (!document.fullscreenEnabled || wanted === Boolean(document.fullscreenElement)) return;
    const play = element("play", HTMLElement);
    // It is refused unless the player has just asked for it.
    (wanted ? play.requestFullscreen() : document.exitFullscreen()).catch(() => {});
  }

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      toast("Copy this link:", text);
    }
  }

  /** @param {string} url */
  openSocket(url) {
    this.socket.open(url);
  }

  /** @param {Uint8Array} bytes a view of the game's memory, good for this call alone */
  sendToSocket(bytes) {
    this.socket.send(bytes.slice());
  }

  closeSocket() {
    this.socket.close();
  }

  pageAddress() {
    return location.origin + location.pathname.replace(/index\.html$/, "");
  }

  pickFile() {
    element("picker", HTMLInputElement).click();
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  download(name, bytes) {
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(new Blob([bytes.slice()]));
    anchor.download = name;
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  }
}

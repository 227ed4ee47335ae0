// Gamepads, which a page must poll.

/** @param {import("./game.js").Game} game */
export function connectGamepads(game) {
  /** @type {Map<number, { buttons: boolean[], axes: number[] }>} */
  const last = new Map();
  let frame = 0;

  /**
   * @param {Gamepad} pad
   * @param {number} place among those that are there
   */
  function sendChanges(pad, place) {
    const before = last.get(pad.index) ?? { buttons: [], axes: [0, 0] };
    const buttons = pad.buttons.map((button) => button.pressed);
    const [x = 0, y = 0] = pad.axes;
    last.set(pad.index, { buttons, axes: [x, y] });

    buttons.forEach((down, index) => {
      if (down !== Boolean(before.buttons[index])) game.send((shell) => shell.button(index, down, place));
    });
    if (x !== before.axes[0] || y !== before.axes[1]) game.send((shell) => shell.stick(x, -y, place));
  }

  function poll() {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    pads.forEach(sendChanges);
    frame = pads.length > 0 ? requestAnimationFrame(poll) : 0;
  }

  addEventListener("gamepadconnected", () => (frame ||= requestAnimationFrame(poll)));
  addEventListener("gamepaddisconnected", (event) => {
    last.delete(event.gamepad.index);
    game.send((shell) => shell.gamepadLost());
  });
}

// Modal dialogs, and the buttons in them.

import { element, make, perClick, sentence } from "../page.js";

let count = 0;

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, action, properties) {
  return make("button", { type: "button", onclick: perClick(action), ...properties }, label);
}

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Node[]} contents
 */
export function dialog(title, ...contents) {
  const heading = make("h2", { id: `dialog-${++count}` }, title);
  const close = button("Close", () => box.close());
  const box = make("dialog", {}, make("div", { className: "bar" }, heading, close), ...contents);
  box.setAttribute("aria-labelledby", heading.id);
  box.addEventListener("close", () => {
    element("play", HTMLElement).append(...box.querySelectorAll("#toast"));
    box.remove();
  });
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Opens a form. While `accept` throws, it stays open and shows the error.
 * @param {string} title
 * @param {string} verb on its button
 * @param {Node[]} fields
 * @param {() => unknown} accept
 */
export function ask(title, verb, fields, accept) {
  const complaint = make("p", { className: "bad", role: "alert" });
  const form = make(
    "form",
    {},
    ...fields,
    complaint,
    make("button", { className: "primary" }, verb),
  );
  const box = dialog(title, form);
  form.querySelector("input")?.select();
  form.querySelector("input")?.focus();
  let isBusy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await accept();
      box.close();
    } catch (error) {
      complaint.textContent = sentence(error);
      isBusy = false;
    }
  });
}

/**
 * @param {string} label
 * @param {string} value
 */
export function textField(label, value) {
  const input = make("input", { value, required: true, spellcheck: false, autocapitalize: "off" });
  return { field: make("label", {}, label, input), text: () => input.value.trim() };
}

/** @param {number} time */
export function when(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
}

// Has the site kept for offline play, and changes to a new release when no game is cut short by it.

import { element, onClick, toast } from "./page.js";

/**
 * A release that is waiting takes over only from a lone tab, since the others would lose their
 * files. It tells whether the page is now reloading.
 * @param {ServiceWorker} waiting
 * @returns {Promise<boolean>}
 */
function takeUp(waiting) {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  const { port1, port2 } = new MessageChannel();
  waiting.postMessage("take over", [port2]);
  return new Promise((answer) => (port1.onmessage = ({ data }) => answer(data)));
}

/** @param {ServiceWorkerRegistration} registration */
function offerRelease(registration) {
  const isWaiting = registration.waiting && navigator.serviceWorker.controller;
  element("update", HTMLElement).hidden = !isWaiting;
}

/** A browser that cannot do it plays online as before. */
export async function keepOffline() {
  const registering = navigator.serviceWorker?.register("service-worker.js");
  const registration = await registering?.catch(() => undefined);
  if (!registration) return;

  const watch = () =>
    registration.installing?.addEventListener("statechange", () => offerRelease(registration));
  registration.addEventListener("updatefound", watch);
  watch();
  offerRelease(registration);
  onClick("update", async () => {
    if (!registration.waiting) return location.reload();
    if (!(await takeUp(registration.waiting))) toast("Close Luamino's other tabs first.");
  });
}

/** Before the game starts, nothing is lost by changing. */
export async function takeUpWaitingRelease() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  if (registration?.waiting && navigator.serviceWorker.controller) takeUp(registration.waiting);
}

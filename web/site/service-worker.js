// Serves one release, whole, from a cache of its own.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);
/**
 * `web/build` writes it in: the release's hash, and each file's.
 * @type {{ hash: string, files: Record<string, string> }}
 */
// @ts-expect-error
const release = RELEASE;

const { scope } = worker.registration;
/** Several copies of the site may share a host. */
const FAMILY = `luamino ${scope} `;
const CACHE = FAMILY + release.hash;

/** @param {string} path */
const addressOf = (path) => new URL(path, scope).href.replace(/index\.html$/, "");
/** The manual is no part of the release, and each of its files is kept once it has been read. */
const MANUAL = addressOf("manual/");
const addresses = new Set(Object.keys(release.files).map(addressOf));

/** It fails if the server has only part of this release, and is then tried on the next visit. */
async function keepAll() {
  const requests = Object.entries(release.files).map(([path, hash]) => {
    // Some hosts add to a page as they serve it.
    const integrity = path.endsWith(".html") ? "" : hash;
    return new Request(addressOf(path), { cache: "no-cache", integrity });
  });
  await (await caches.open(CACHE)).addAll(requests);
}

async function dropEarlierReleases() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {MessagePort} asker */
async function takeOverIfAlone(asker) {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const games = tabs.filter(({ url }) => url.startsWith(scope) && !url.startsWith(MANUAL));
  const isAlone = games.length <= 1;
  asker.postMessage(isAlone);
  if (isAlone) await worker.skipWaiting();
}

/** @param {Request} request */
async function fetchOrRecall(request) {
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(request);
    if (response.ok) cache.put(request, response.clone()).catch(() => {});
    return response;
  } catch {
    const advice = "This page of the manual has not been read here before, and needs the network.";
    return (await cache.match(request)) ?? new Response(advice, { status: 503 });
  }
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event.ports[0])));
worker.addEventListener("fetch", (event) => {
  const address = addressOf(new URL(event.request.url).pathname);
  if (event.request.method !== "GET") return;
  if (address.startsWith(MANUAL)) return event.respondWith(fetchOrRecall(event.request));
  if (!addresses.has(address)) return;
  const kept = caches.match(address, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

export {};

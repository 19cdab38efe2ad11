// The service worker: it keeps one whole version of the site, and answers from that.
// A newer version is fetched beside it, and takes over once the site's tabs have been closed,
// so that no page ever mixes the files of two.

const VERSION = "set by the build";
const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share this host, and with it the caches.
const PREFIX = `elevens ${service.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keepEveryFile() {
  const current = (/** @type {string} */ path) => new Request(path, { cache: "no-cache" });
  const sizes = await (await fetch(current("contents.json"))).json();
  // Some hosts redirect index.html to its folder, and a page may not be answered with a redirect.
  const paths = Object.keys(sizes).map((path) => (path === "index.html" ? "./" : path));
  const cache = await caches.open(CACHE);
  await cache.addAll([...paths, "contents.json"].map(current));
}

async function dropOlderVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await service.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/index\.html$/, "/");
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return kept ?? fetch(request);
}

service.addEventListener("install", (event) => event.waitUntil(keepEveryFile()));
service.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
service.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

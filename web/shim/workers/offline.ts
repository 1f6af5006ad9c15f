// The service worker. It holds one whole release, so that the page and its worker always match.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const RELEASE: string;

// Several copies of the site may share one origin.
const prefix = `irlens ${self.registration.scope} `;
const cacheName = prefix + RELEASE;

async function download() {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file === "index.html" ? "./" : file, { cache: "no-cache" })));
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request) {
  const url = request.url.replace(/\/index\.html([?#].*)?$/, "/");
  return (await caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(download());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(takeOver());
});
self.addEventListener("fetch", (event) => {
  // The page's policy does not bind this worker, so it makes no request that the page could not.
  if (event.request.url.startsWith(self.registration.scope)) event.respondWith(respond(event.request));
});
// The page sends one message only: that the user wants the new release now.
self.addEventListener("message", () => void self.skipWaiting());

export {};

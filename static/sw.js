// The service worker, which keeps one whole release for use with no network.
// The build puts two constants above this: RELEASE, its name, and HASHES, each file's SHA-256 by its URL.
const SCOPE = registration.scope;
const PAGE = "index.html";
const FILES = [PAGE, ...Object.keys(HASHES)];
// Sites on one host share their caches, so a name says whose it is.
const cacheOf = (release) => `${release} ${SCOPE}`;
const isOurs = (name) => name.startsWith("earthworks-") && name.endsWith(cacheOf(""));

// Finds a URL in this release's cache, or else in an older one.
// Those serve the tabs that still run them, whose URLs have other hashes.
async function findCached(url) {
  for (const cacheName of [cacheOf(RELEASE), ...(await caches.keys()).filter(isOurs)]) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

async function matchesRelease(url, body) {
  // Some hosts add a script of their own to every page, so the page only has to name the release.
  if (url === PAGE) return new TextDecoder().decode(body).includes(RELEASE);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return btoa(String.fromCharCode(...hash)) === HASHES[url];
}

// Fetches a file from the first place with the right bytes: an older release, the browser's cache, the host.
async function fetchVerified(url) {
  const sources = [findCached, () => fetch(url, { cache: "force-cache" }), () => fetch(url, { cache: "reload" })];
  for (const source of sources) {
    const response = await source(url);
    const body = response?.ok && (await response.arrayBuffer());
    // A new Response forgets any redirect, which a browser would refuse for a page.
    if (body && (await matchesRelease(url, body))) return new Response(body, { headers: response.headers });
  }
  throw new Error(`The host's ${url} is missing, or is not from ${RELEASE}.`);
}

async function storeRelease() {
  const responses = await Promise.all(FILES.map(fetchVerified));
  const cache = await caches.open(cacheOf(RELEASE));
  try {
    await Promise.all(FILES.map((url, index) => cache.put(url, responses[index])));
  } catch (error) {
    await caches.delete(cacheOf(RELEASE));
    throw error;
  }
}

// Each open tab holds a lock with its release's name (see boot.js).
async function dropUnusedReleases() {
  const names = (await caches.keys()).filter(isOurs);
  const { held } = await navigator.locks.query();
  if (registration.installing || registration.waiting) return;
  const used = [RELEASE, ...held.map((lock) => lock.name)].map(cacheOf);
  await Promise.all(names.filter((name) => !used.includes(name)).map((name) => caches.delete(name)));
}

// A page that is ready asks which release is kept. Another site on the host may have emptied the cache.
async function reportRelease(page) {
  const cache = await caches.open(cacheOf(RELEASE));
  if ((await cache.keys()).length < FILES.length) await storeRelease();
  await dropUnusedReleases();
  page.postMessage(RELEASE);
}

// A browser keeps compiled WebAssembly with the response that it came from, which on the first visit was the
// one in its own cache.
async function findCompiled(url) {
  if (!url.endsWith(".wasm")) return null;
  const response = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
  return response?.ok ? response : null;
}

async function respond(request) {
  const isPage = [SCOPE, SCOPE + PAGE].includes(request.url.split(/[?#]/)[0]);
  const kept = isPage ? caches.match(PAGE, { cacheName: cacheOf(RELEASE) }) : findCached(request.url);
  return (await findCompiled(request.url)) ?? (await kept.catch(() => null)) ?? fetch(request);
}

// Taking over at once changes nothing for an open tab, and lets a release replace one that cannot start.
addEventListener("install", (event) => event.waitUntil(storeRelease().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(reportRelease(event.source)));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(SCOPE)) event.respondWith(respond(event.request));
});

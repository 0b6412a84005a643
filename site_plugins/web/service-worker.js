// Serves one deployment whole. A newer one waits until its tabs are closed, or until the user asks for it.
const serviceWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = serviceWorker.registration;
const CACHE_NAME = `honk:${new URL(scope).pathname}`;
/** The files in this directory have their content's hash in their names. */
const HASHED_DIRECTORY = "assets/honk/";
const CONCURRENT_FETCH_COUNT = 4;

/** @param {string} name */
const getFileUrl = (name) => scope + name.split("/").map(encodeURIComponent).join("/");

/** Keyed by content, so that deployments share unchanged files and never see each other's. @param {string} name */
const getCacheKey = (name) => `${getFileUrl(name)}?${encodeURIComponent(FILES[name])}`;

/** @param {string} name */
const isHashedFile = (name) => name.startsWith(HASHED_DIRECTORY);

/** @param {Cache} cache @param {string} name */
async function storeFile(cache, name) {
  if (await cache.match(getCacheKey(name))) return;
  const response = await fetch(getFileUrl(name), {
    // The hash rejects a file of another deployment, which a server may send while it is being updated.
    integrity: `sha256-${FILES[name]}`,
    cache: isHashedFile(name) ? "force-cache" : "no-cache",
  });
  const headers = { "content-type": response.headers.get("content-type") ?? "", "x-honk-stored": "yes" };
  await cache.put(getCacheKey(name), new Response(response.body, { headers }));
}

async function storeDeployment() {
  const cache = await caches.open(CACHE_NAME);
  // The engine's files are taken first, from the end.
  const remainingNames = Object.keys(FILES).sort((a, b) => Number(isHashedFile(a)) - Number(isHashedFile(b)));
  const storeRemaining = async () => {
    for (let name = remainingNames.pop(); name; name = remainingNames.pop()) await storeFile(cache, name);
  };
  // The list is empty while the site is served for editing.
  if (!remainingNames.length) await serviceWorker.skipWaiting();
  await Promise.all(Array.from({ length: CONCURRENT_FETCH_COUNT }, storeRemaining));
}

async function activateDeployment() {
  const cache = await caches.open(CACHE_NAME);
  const currentKeys = new Set(Object.keys(FILES).map(getCacheKey));
  // An open tab of the old deployment may still request a part of its own engine.
  const hasOpenTabs = (await serviceWorker.clients.matchAll()).length > 0;
  const hasNewerDeployment = serviceWorker.registration.installing || serviceWorker.registration.waiting;
  for (const { url } of hasNewerDeployment ? [] : await cache.keys()) {
    if (!currentKeys.has(url) && !(hasOpenTabs && url.startsWith(scope + HASHED_DIRECTORY))) await cache.delete(url);
  }
  await serviceWorker.clients.claim();
}

/** @param {FetchEvent} event */
function handleFetch(event) {
  const { request } = event;
  const url = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !url.startsWith(scope)) return;
  const name = decodeURIComponent(url.slice(scope.length)).replace(/(^|\/)$/, "$1index.html");
  const isListed = Object.hasOwn(FILES, name);
  if (isListed || isHashedFile(name)) {
    const stored = caches.match(isListed ? getCacheKey(name) : url, { cacheName: CACHE_NAME, ignoreSearch: !isListed });
    event.respondWith(stored.catch(() => undefined).then((response) => response ?? fetch(request)));
  } else if (Object.hasOwn(FILES, `${name}/index.html`)) {
    event.respondWith(Response.redirect(`${url}/`));
  }
}

serviceWorker.addEventListener("install", (event) => event.waitUntil(storeDeployment()));
serviceWorker.addEventListener("activate", (event) => event.waitUntil(activateDeployment()));
serviceWorker.addEventListener("message", () => serviceWorker.skipWaiting());
serviceWorker.addEventListener("fetch", handleFetch);

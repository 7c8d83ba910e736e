/**
 * Keeps the static edition for use with no network. The build puts two constants before this:
 * RELEASE, which names the build, and FILES, which has the SHA-256 digest of each file by address.
 *
 * A release takes over only when all its files are here and have the right digests, so an upload
 * that is half done, or a stale copy on the way, leaves the old release in place.
 */

const PREFIX = `wartable ${registration.scope} `;
const CACHE = PREFIX + RELEASE;
const AT_ONCE = 6;

const hasDigestInName = (name) => name.includes("/");

async function digestOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A host may add a script of its own to a page, as itch.io does, so a page need only name us. */
async function isRight(name, response) {
  if (!response?.ok) return false;
  if (name === "index.html") return (await response.clone().text()).includes(RELEASE);
  return !hasDigestInName(name) || (await digestOf(response.clone())) === FILES[name];
}

async function keep(cache, name) {
  const sources = [
    () => hasDigestInName(name) && caches.match(name),
    () => hasDigestInName(name) && fetch(name, { cache: "force-cache" }),
    () => fetch(`${name}?${RELEASE}`, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    if (!(await isRight(name, response))) continue;
    // A browser will not open a page from an answer that was redirected, so make a plain one.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    return cache.put(name, new Response(await response.blob(), { headers }));
  }
  throw new Error(`The host does not have this release's ${name}.`);
}

async function install() {
  const cache = await caches.open(CACHE);
  const names = Object.keys(FILES);
  const keepSome = async () => {
    while (names.length) await keep(cache, names.pop());
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepSome));
  await skipWaiting();
}

/** Tabs of an older release still load its files, so those stay until no such tab is open. */
async function dropOldReleases(release) {
  const tabs = await clients.matchAll({ type: "window" });
  if (release !== RELEASE || tabs.length > 1 || registration.installing) return;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function answer(request, name) {
  const where = hasDigestInName(name) ? {} : { cacheName: CACHE };
  return (await caches.match(name, where).catch(() => null)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  event.source.postMessage(RELEASE);
  event.waitUntil(dropOldReleases(event.data));
});
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const name = request.url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  if (name in FILES || /^(v|bundles)\//.test(name)) event.respondWith(answer(request, name));
});

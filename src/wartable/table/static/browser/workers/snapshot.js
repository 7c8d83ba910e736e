/** Keeps a snapshot of Python from one visit to the next. See python.js. */

import { startPython } from "./python.js";

const CACHE = "wartable snapshot";
/** A snapshot takes some 60 MB, and must never crowd the games out. */
const ROOM_BYTES = 300e6;

/** A snapshot fits only the engine, the loader and the browser that made it. */
function keyOf(engine) {
  const made = [engine.name, import.meta.url, navigator.userAgent].join(" ");
  return new URL(`snapshot?${encodeURIComponent(made)}`, engine.loader);
}

async function read(key) {
  return (await caches.match(key, { cacheName: CACHE }))?.blob();
}

/** It replaces the site's older ones. */
async function keep(key, snapshot) {
  const cache = await caches.open(CACHE);
  await cache.delete(key, { ignoreSearch: true });
  const { quota, usage } = await navigator.storage.estimate();
  if (quota - usage > ROOM_BYTES) await cache.put(key, new Response(snapshot));
}

async function make(key, engine) {
  const worker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  worker.postMessage(engine);
  const { data } = await new Promise((done) =>
    Object.assign(worker, { onmessage: done, onerror: done }),
  );
  worker.terminate();
  const snapshot = data && new Blob([data]);
  if (snapshot) keep(key, snapshot).catch(() => {});
  return snapshot;
}

/** A Python, and the snapshot that others can start from. If none works, it starts without. */
export async function startFromSnapshot(engine) {
  const key = keyOf(engine);
  for (const get of [() => read(key).catch(() => null), () => make(key, engine)]) {
    try {
      const snapshot = await get();
      if (snapshot) return [await startPython({ ...engine, snapshot }), snapshot];
    } catch (error) {
      console.warn(error);
    }
  }
  return [await startPython(engine), undefined];
}

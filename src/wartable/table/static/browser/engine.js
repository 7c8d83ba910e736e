/** Downloads the engine and starts the table's worker, and says how far that has come. */

import { useLayoutEffect, useState } from "../kit/preact.js";
import { contents } from "./contents.js";

const BUNDLES = ["wasm", "stdlib", "libraries", "wartable"];
const RETRY_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 30_000;

const changes = new EventTarget();

/**
 * `stage` is "downloading", "starting", "opening", "ready", or else "waiting" for the network,
 * "replaced" by a newer site, or "failed". `storage` is null, "refused" or "unreadable". `isKept`
 * and `isOutdated` say whether this browser holds the site for offline use, and a newer one.
 * `losesSeats` says that it refuses the local storage in which the page keeps them.
 */
let status = { stage: "downloading", loaded: 0, total: 1, storage: null };

export function report(news) {
  if (Object.entries(news).every(([key, value]) => status[key] === value)) return;
  status = { ...status, ...news };
  changes.dispatchEvent(new Event("change"));
}

export function useStatus() {
  const [shown, show] = useState(status);
  useLayoutEffect(() => {
    const follow = () => show(status);
    changes.addEventListener("change", follow);
    follow();
    return () => changes.removeEventListener("change", follow);
  }, []);
  return shown;
}

/** One try at a bundle. It gives up on a connection that has gone silent. */
async function fetchBundle({ address, bytes }, onBytes) {
  const controller = new AbortController();
  let timer;
  const bePatient = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), PATIENCE_MILLISECONDS);
  };
  bePatient();
  try {
    const response = await fetch(address, { signal: controller.signal });
    if (!response.ok) throw Object.assign(new Error(address), { isGone: response.status === 404 });
    const reader = response.body.getReader();
    const parts = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bePatient();
      parts.push(part.value);
      onBytes(part.value.length);
    }
    const blob = new Blob(parts);
    // Some hosts answer with their home page when a file is gone.
    if (blob.size !== bytes) throw Object.assign(new Error(address), { isGone: true });
    return blob;
  } finally {
    clearTimeout(timer);
  }
}

async function download(bundle) {
  for (;;) {
    let counted = 0;
    try {
      return await fetchBundle(bundle, (bytes) => {
        counted += bytes;
        report({ stage: "downloading", loaded: status.loaded + bytes });
      });
    } catch ({ isGone }) {
      report({ stage: isGone ? "replaced" : "waiting", loaded: status.loaded - counted });
      await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
    }
  }
}

/** The table's worker, once it has been given the engine. Its other messages go to `onMessage`. */
export async function startEngine(onMessage) {
  const { loader, runtime, ...files } = contents.engine;
  report({ total: BUNDLES.reduce((sum, name) => sum + files[name].bytes, 0) });
  const blobs = await Promise.all(BUNDLES.map(async (name) => [name, await download(files[name])]));
  report({ stage: "starting" });

  const worker = new Worker(new URL("workers/table-worker.js", import.meta.url), {
    type: "module",
  });
  worker.onerror = () => report({ stage: "failed" });
  worker.onmessage = ({ data }) => (data.status ? report(data.status) : onMessage(data));
  const engine = {
    loader: new URL(loader.address, document.baseURI).href,
    runtime: new URL(runtime.address, document.baseURI).href,
    ...Object.fromEntries(blobs),
    name: Object.values(contents.engine)
      .map(({ address }) => address)
      .join(" "),
  };
  worker.postMessage({ kind: "start", engine });
  const tellVisibility = () => worker.postMessage({ kind: "visible", value: !document.hidden });
  document.addEventListener("visibilitychange", tellVisibility);
  tellVisibility();
  return worker;
}

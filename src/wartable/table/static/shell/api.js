/** Requests to the table. See docs/http-api.md. */

import { addressOf, hasServer } from "./edition.js";
import { Stored } from "./stored.js";

const host = new Stored("host", "");
const passphrase = new Stored("passphrase", "");
const ROUTES_WITH_PASSPHRASE = ["/api/matches", "/api/records"];

/** Both grow with each failure, so that a slow connection gets through in the end. */
const PATIENCE_MILLISECONDS = [3000, 4000, 6000, 10_000];
const PAUSE_MILLISECONDS = [250, 500, 1000, 2000];
/** The table gives up on a job before this. */
const LONGEST_MILLISECONDS = 200_000;
/** How long a request may be put off by a busy table before its refusal is shown. */
const BUSY_MILLISECONDS = 15_000;

/** How long to wait for an answer, and before trying again, after this many failures. */
export const patienceAfter = (failures) => PATIENCE_MILLISECONDS.slice(0, failures + 1).at(-1);
export const pauseAfter = (failures) => PAUSE_MILLISECONDS.slice(0, failures + 1).at(-1);

export class Refusal extends Error {
  /** `retryAfter` is in milliseconds. It is null unless the table named a time. */
  constructor(status, { detail, code, key }, retryAfter = null) {
    const words = code === "bad_option" ? withOptionsInWords(String(detail)) : detail;
    super(typeof words === "string" ? sentence(words) : `The table answered ${status}.`);
    Object.assign(this, { status, code, key, retryAfter });
  }

  /** Whether the same request may well succeed a little later. */
  get temporary() {
    return [0, 408, 429, 502, 503, 504].includes(this.status);
  }
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** An option's name, such as must_survive, as the forms label it. What a user typed is in quotes. */
const withOptionsInWords = (text) =>
  text.replace(/(["'‘“]).*?["'’”]|\b[a-z]+(?:_[a-z]+)+\b/g, (found, quote) =>
    quote ? found : `“${capitalised(found.replaceAll("_", " "))}”`,
  );

const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

const unreachable = () =>
  new Refusal(0, { detail: "The table cannot be reached.", code: "unreachable" });

async function refusalOf(response) {
  const seconds = Number.parseFloat(response.headers.get("Retry-After"));
  const body = await response.json().catch(() => ({}));
  return new Refusal(response.status, body, seconds >= 0 ? Math.max(seconds * 1000, 250) : null);
}

async function fetchFromTable(path, options) {
  if (hasServer) return fetch(addressOf(path), options);
  return (await import("../browser/local-table.js")).fetchLocally(path, options);
}

/** Send a request once, and `read` its answer. `attempt` is an AbortController. */
async function exchange(path, { body, token, method }, read, attempt) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const proof = ROUTES_WITH_PASSPHRASE.includes(path) && (passphrase.get() || host.get());
  const headers = {
    ...(proof && { "Wartable-Passphrase": encodeURIComponent(proof) }),
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  try {
    const response = await fetchFromTable(path, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers,
      body: isJson ? JSON.stringify(body) : body,
      signal: attempt.signal,
    });
    if (response.ok) return await read(response);
    throw await refusalOf(response);
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable();
  } finally {
    attempt.done = true;
  }
}

/**
 * Some answers take long to work out, so silence alone proves nothing. While a request is
 * unanswered, check that the table answers another, and give up as soon as it does not.
 */
async function abortIfUnreachable(attempt, longest) {
  const deadline = Date.now() + longest;
  const patience = patienceAfter(0);
  for (await pause(patience); !attempt.done; await pause(patience)) {
    const probe = () => request("/api/table", { patience }).catch((refusal) => refusal);
    const hopeless = Date.now() >= deadline || (await probe()).status === 0;
    if (hopeless && !attempt.done) attempt.abort();
  }
}

async function send(path, { patience, signal, ...options }, read) {
  if (patience) {
    const attempt = new AbortController();
    const timer = hasServer && setTimeout(() => attempt.abort(), patience);
    signal?.addEventListener("abort", () => attempt.abort());
    return exchange(path, options, read, attempt).finally(() => clearTimeout(timer));
  }
  const began = Date.now();
  // Asking twice does no harm, and the first question may have gone down a dead connection.
  for (let spare = options.body === undefined && !options.method; ; spare = false) {
    const attempt = new AbortController();
    if (hasServer) abortIfUnreachable(attempt, spare ? 0 : LONGEST_MILLISECONDS);
    try {
      return await exchange(path, options, read, attempt);
    } catch (error) {
      if (spare && attempt.signal.aborted) continue;
      const busy = error.status === 503 && error.retryAfter !== null;
      if (!busy || Date.now() + error.retryAfter > began + BUSY_MILLISECONDS) throw error;
      await pause(error.retryAfter * (1 + Math.random() / 2)); // Or all would return at once.
    }
  }
}

/**
 * The JSON answer to a GET, or to a POST if there is a `body`. Throws a Refusal.
 *
 * With `patience`, there is one attempt of so many milliseconds, which `signal` may cut short.
 * Without it, the request lasts while the table can be reached, and waits out a short busy spell.
 * If the table wants its passphrase, the person is asked for it.
 */
export async function request(path, options = {}) {
  for (let wasWrong = false; ; wasWrong = true) {
    try {
      return await send(path, options, (response) => response.json());
    } catch (error) {
      if (error.code !== "passphrase") throw error;
      const { askForPassphrase } = await import("./passphrase.js");
      passphrase.set(await askForPassphrase(wasWrong));
      if (!passphrase.get()) throw error;
    }
  }
}

/** An answer that is not JSON, such as a picture in SVG. */
export const requestText = (path) => send(path, {}, (response) => response.text());

/** Save an answer as a file, under the name that the table gives it or else under `name`. */
export async function download(path, { name, ...options }) {
  const read = async (response) => [response.headers, await response.blob()];
  const [headers, content] = await send(path, options, read);
  const given = headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1];
  saveFile(content, given ?? name);
}

/** The answer to a GET, as a Blob. */
export const requestBlob = (path) => send(path, {}, (response) => response.blob());

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** The token of whoever runs the table, if this is their browser. */
export const hostToken = () => host.get() || null;
export const setHostToken = (token) => host.set(token);

/** The table opens its host's browser at #host=TOKEN. Keep the token, and take it out of sight. */
export function adoptHostToken() {
  const token = location.hash.match(/^#host=(.+)/)?.[1];
  if (!token) return;
  host.set(token);
  history.replaceState(null, "", "#/");
}

/** Requests to the table. See docs/http-api.md. */

import { addressOf } from "./edition.js";
import { Stored } from "./stored.js";

const host = new Stored("host", "");

export class Refusal extends Error {
  constructor(status, { detail, code, key }) {
    super(typeof detail === "string" ? sentence(detail) : `The table answered ${status}.`);
    Object.assign(this, { status, code, key });
  }

  /** Whether the same request may well succeed a little later. */
  get temporary() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

async function send(path, { body, token, method = body === undefined ? "GET" : "POST" }) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const response = await fetch(addressOf(path), {
    method,
    headers,
    body: isJson ? JSON.stringify(body) : body,
  }).catch(unreachable);
  if (response.ok) return response;
  throw new Refusal(response.status, await response.json().catch(() => ({})));
}

function unreachable() {
  throw new Refusal(0, { detail: "The table cannot be reached.", code: "unreachable" });
}

/** The JSON answer to a GET, or to a POST if there is a `body`. Throws a Refusal. */
export async function request(path, options = {}) {
  return (await send(path, options)).json().catch(unreachable);
}

/** Save an answer as a file, under the name that the table gives it or else under `name`. */
export async function download(path, { name, ...options }) {
  const response = await send(path, options);
  const given = response.headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: given ?? name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** The token of whoever runs the table, if this is their browser. */
export const hostToken = () => host.get() || null;

/** The table opens its host's browser at #host=TOKEN. Keep the token, and take it out of sight. */
export function adoptHostToken() {
  const token = location.hash.match(/^#host=(.+)/)?.[1];
  if (!token) return;
  host.set(token);
  history.replaceState(null, "", "#/");
}

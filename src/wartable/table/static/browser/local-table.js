/** What `fetch` and `WebSocket` are to a server, these are to the table in this browser's worker. */

import { contents } from "./contents.js";
import { startEngine } from "./engine.js";

const listeners = new Map();
let lastId = 0;
let worker;

/** Start the table, unless it has been started. */
export function startTable() {
  worker ??= startEngine((message) => listeners.get(message.id)?.(message));
  return worker;
}

const tellTable = async (message) => (await startTable()).postMessage(message);

/** Answers that never change are files, so they need not wait for the engine. */
async function readyAnswer(path) {
  const response = await fetch(contents.answers[path]).catch(() => null);
  return response?.ok ? response : null;
}

export async function fetchLocally(path, { method, headers, body }) {
  const ready = method === "GET" && path in contents.answers && (await readyAnswer(path));
  if (ready) return ready;
  const id = ++lastId;
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  const { reply } = await new Promise((answer) => {
    listeners.set(id, answer);
    tellTable({ kind: "request", id, method, url: path, headers, body: bytes });
  });
  listeners.delete(id);
  const [status, given, content] = reply;
  return new Response(content.length ? content : null, { status, headers: given });
}

export class LocalSocket {
  readyState = WebSocket.CONNECTING;
  #id = ++lastId;

  constructor(path) {
    listeners.set(this.#id, ({ event, data }) => {
      if (event === "open") this.readyState = WebSocket.OPEN;
      if (event === "close") this.#forget();
      this[`on${event}`]?.({ data, code: data });
    });
    tellTable({ kind: "connect", id: this.#id, url: path });
  }

  send(text) {
    tellTable({ kind: "send", id: this.#id, text });
  }

  close() {
    this.send("");
    this.#forget();
  }

  #forget() {
    this.readyState = WebSocket.CLOSED;
    listeners.delete(this.#id);
  }
}

/** Values that outlast the page. Where the browser refuses to store them, they last until it closes. */

import { useEffect, useState } from "../kit/preact.js";
import { keysOf, migrate, PREFIX, parse } from "./storage-format.js";

/** `localStorage` or `sessionStorage`, with what it would not take kept in memory. */
class Area {
  #storage = null;
  #unsaved = new Map();

  constructor(name) {
    try {
      this.#storage = globalThis[name];
      this.#unsaved = migrate(this.#storage);
    } catch {
      this.#storage = null; // The browser's settings forbid storage.
    }
  }

  keys() {
    return [...new Set([...(this.#storage ? keysOf(this.#storage) : []), ...this.#unsaved.keys()])];
  }

  read(key) {
    return (
      (this.#unsaved.has(key) ? this.#unsaved.get(key) : parse(this.#storage?.getItem(key))) ?? null
    );
  }

  /** A value of `undefined` removes the key. */
  write(key, value) {
    try {
      if (value === undefined) this.#storage.removeItem(key);
      else this.#storage.setItem(key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

const AREAS = {
  localStorage: new Area("localStorage"),
  sessionStorage: new Area("sessionStorage"),
};

export const localArea = AREAS.localStorage;

class Watched {
  #listeners = new Set();

  constructor(name, storage = "localStorage") {
    Object.assign(this, { key: PREFIX + name, area: AREAS[storage] });
    addEventListener("storage", ({ key }) => {
      if (key === this.key || key?.startsWith(`${this.key}.`)) this.changed();
    });
  }

  /** Call `listener` with each new value, until the function given back is called. */
  watch(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  changed() {
    for (const listener of this.#listeners) listener(this.get());
  }
}

/** One value. A stored value of another type than `fallback` is ignored. */
export class Stored extends Watched {
  constructor(name, fallback, storage) {
    super(name, storage);
    this.fallback = fallback;
  }

  get() {
    const value = this.area.read(this.key);
    return value !== null && typeof value === typeof this.fallback ? value : this.fallback;
  }

  set(value) {
    this.area.write(this.key, value);
    this.changed();
  }

  /** Change one key of a stored object; `undefined` removes it. */
  put(key, value) {
    const { [key]: _, ...rest } = this.get();
    this.set(value === undefined ? rest : { ...rest, [key]: value });
  }
}

/** Values by id, each stored apart, so that tabs which change different ones lose nothing. */
export class StoredMap extends Watched {
  /** An object with all of them. */
  get() {
    const keys = this.area.keys().filter((key) => key.startsWith(`${this.key}.`));
    const entries = keys.map((key) => [key.slice(this.key.length + 1), this.area.read(key)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== null));
  }

  at(id) {
    return this.area.read(`${this.key}.${id}`);
  }

  /** A value of `undefined` removes the id. */
  put(id, value) {
    this.area.write(`${this.key}.${id}`, value);
    this.changed();
  }
}

export function useStored(stored) {
  const [value, setValue] = useState(() => stored.get());
  useEffect(() => {
    setValue(stored.get());
    return stored.watch(setValue);
  }, [stored]);
  return value;
}

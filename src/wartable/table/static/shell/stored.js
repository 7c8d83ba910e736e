/** Values that outlast the page. Where the browser refuses to store them, they last until it closes. */

import { useEffect, useState } from "../kit/preact.js";

const FORMAT = 1;

export class Stored {
  #listeners = new Set();
  #unsaved;

  constructor(name, fallback, storage = "localStorage") {
    Object.assign(this, { key: `wartable.${FORMAT}.${name}`, fallback, storage });
    addEventListener("storage", ({ key }) => key === this.key && this.#tell());
  }

  get() {
    if (this.#unsaved !== undefined) return this.#unsaved;
    try {
      const value = JSON.parse(window[this.storage].getItem(this.key));
      return value !== null && typeof value === typeof this.fallback ? value : this.fallback;
    } catch {
      return this.fallback;
    }
  }

  set(value) {
    try {
      window[this.storage].setItem(this.key, JSON.stringify(value));
      this.#unsaved = undefined;
    } catch {
      this.#unsaved = value;
    }
    this.#tell();
  }

  /** Change one key of a stored object; `undefined` removes it. */
  put(key, value) {
    const { [key]: _, ...rest } = this.get();
    this.set(value === undefined ? rest : { ...rest, [key]: value });
  }

  /** Call `listener` with each new value, until the function given back is called. */
  watch(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #tell() {
    for (const listener of this.#listeners) listener(this.get());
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

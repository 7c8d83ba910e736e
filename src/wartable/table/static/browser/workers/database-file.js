/**
 * Keeps the table's SQLite file in IndexedDB, as blocks, of which a save writes only the changed.
 *
 * Each tab has its own table and its own copy of the file. A stamp names the stored version, and a
 * save is one transaction that first checks the stamp. So a tab that has missed another's save
 * cannot write, and no lock is needed that a frozen or killed tab could hold.
 */

/** One for all sites of an origin, since itch.io gives each upload a new path. */
const NAME = "wartable";
const FORMAT = 1;
const STORE = "table";
const BLOCK_BYTES = 16_384;
/** SQLite counts its commits in these places, also those that change nothing else. */
const COUNTERS = [24, 92];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const completion = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

const blockOf = (bytes, number) => bytes.subarray(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES);

function areSame(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

export class DatabaseFile {
  #files;
  #path;
  #connection;
  /** The file as it is stored, and the stamp of that version. */
  #saved = new Uint8Array();
  #stamp;

  /** `files` is Pyodide's file system. */
  constructor(files, path) {
    this.#files = files;
    this.#path = path;
  }

  /** Replace the file with the stored one. Like `isStale` and `save`, it throws if storage fails. */
  async load() {
    const store = await this.#store("readonly");
    const [{ stamp, size = 0 } = {}, blocks] = await Promise.all([
      result(store.get("version")),
      result(store.getAll(IDBKeyRange.bound(0, Number.MAX_SAFE_INTEGER))),
    ]);
    const bytes = new Uint8Array(size);
    for (const [number, block] of blocks.entries()) bytes.set(block, number * BLOCK_BYTES);
    this.#files.writeFile(this.#path, bytes);
    this.#saved = bytes;
    this.#stamp = stamp;
  }

  /** Whether another tab has saved since this one loaded or saved. */
  async isStale() {
    return this.#isStale(await this.#store("readonly"));
  }

  /** Gives "unchanged", "saved", or "stale" if another tab has saved first. */
  async save() {
    if (!this.#hasNewCommits()) return "unchanged";
    const bytes = this.#files.readFile(this.#path);
    const count = Math.ceil(bytes.length / BLOCK_BYTES);
    const old = this.#saved.slice();
    if (old.length) for (const at of COUNTERS) old.set(bytes.subarray(at, at + 4), at);
    const changed = [...Array(count).keys()].filter(
      (number) => !areSame(blockOf(bytes, number), blockOf(old, number)),
    );
    if (!changed.length) {
      this.#saved = bytes;
      return "unchanged";
    }
    const store = await this.#store("readwrite");
    if (await this.#isStale(store)) return "stale";
    const stamp = crypto.getRandomValues(new Uint32Array(4)).join();
    try {
      for (const number of changed) store.put(blockOf(bytes, number).slice(), number);
      store.delete(IDBKeyRange.bound(count, Number.MAX_SAFE_INTEGER));
      store.put({ stamp, size: bytes.length }, "version");
    } catch (error) {
      store.transaction.abort();
      throw error;
    }
    await completion(store.transaction);
    this.#saved = bytes;
    this.#stamp = stamp;
    return "saved";
  }

  #hasNewCommits() {
    const [at] = COUNTERS;
    const counter = new Uint8Array(4);
    const stream = this.#files.open(this.#path, "r");
    this.#files.read(stream, counter, 0, 4, at);
    this.#files.close(stream);
    return !areSame(counter, this.#saved.subarray(at, at + 4));
  }

  async #isStale(store) {
    return (await result(store.get("version")))?.stamp !== this.#stamp;
  }

  async #store(mode) {
    try {
      return this.#connection.transaction(STORE, mode).objectStore(STORE);
    } catch {
      // There is no connection yet, or the browser has dropped it, as Safari does in the background.
      const opening = indexedDB.open(NAME, FORMAT);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      const connection = await result(opening);
      connection.onversionchange = () => connection.close();
      this.#connection = connection;
      return connection.transaction(STORE, mode).objectStore(STORE);
    }
  }
}

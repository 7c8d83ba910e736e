/** The table in Python, kept in step with what the browser has stored. Nothing unsaved leaves it. */

import { DatabaseFile } from "./database-file.js";

const FOLDER = "/data";
const PATH = `${FOLDER}/table.sqlite3`;
const INTERRUPTED = [503, [], '{"detail": "Another tab has just changed your games."}'];

export class StoredTable {
  #listener;
  #files;
  #file;
  #newBridge;
  #bridge;
  #saves = 0;
  #queue = Promise.resolve();

  /** `listener` has `saved()`, and `storage(trouble)` with "refused", "unreadable" or null. */
  constructor(python, jobs, listener) {
    const { Bridge } = python.pyimport("wartable.table.browser.bridge");
    this.#newBridge = () => Bridge(FOLDER, (order, seconds) => jobs.run(order, seconds));
    this.#listener = listener;
    this.#files = python.FS;
    this.#files.mkdirTree(FOLDER);
    this.#file = new DatabaseFile(this.#files, PATH);
  }

  /** Open the table, or open it anew if another tab has saved. */
  refresh() {
    return this.#inTurn(async () => {
      if (!this.#bridge || (await this.#file?.isStale().catch(() => false))) await this.#reopen();
    });
  }

  /** The status, headers and body of the answer to a request. */
  async request({ method, url, headers, body }) {
    for (;;) {
      await this.refresh();
      const [bridge, saves] = [this.#bridge, this.#saves];
      const reply = await bridge.request(method, url, headers, body);
      if (await this.#isSaved(bridge)) return reply;
      // If part of its work may have been saved, only the page knows whether to ask again.
      if (method !== "GET" && saves !== this.#saves) return INTERRUPTED;
    }
  }

  /** Open a socket, whose events go to `tell`. The function given back sends on it. */
  async connect(url, tell) {
    await this.refresh();
    const bridge = this.#bridge;
    return bridge.connect(url, async (event, data) => {
      if ((await this.#isSaved(bridge)) || event === "close") tell(event, data);
    });
  }

  /** Save what has changed. False if what `bridge` has done is void, as another tab came first. */
  #isSaved(bridge) {
    return this.#inTurn(async () => {
      if (bridge !== this.#bridge) return false;
      const outcome = await this.#file?.save().catch(() => this.#listener.storage("refused"));
      if (outcome === "stale") await this.#reopen();
      if (outcome === "saved") {
        this.#saves++;
        this.#listener.storage(null);
        this.#listener.saved();
      }
      return outcome !== "stale";
    });
  }

  async #reopen() {
    await this.#bridge?.close();
    this.#bridge = this.#newBridge();
    const isLoaded = await this.#file.load().then(
      () => true,
      () => false,
    );
    const fault = isLoaded && (await this.#bridge.open());
    if (isLoaded && !fault) return;
    // Play on in memory, and leave what is stored as it is.
    if (fault) console.warn(fault);
    this.#listener.storage(fault ? "unreadable" : "refused");
    this.#file = null;
    this.#files.writeFile(PATH, "");
    await this.#bridge.open();
  }

  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }
}

/** The workers that do the table's jobs. Each is a whole Python, so there are few, and they stay. */

/** With two, a bot need not wait for a review or a hint. */
const MOST_WORKERS = 2;

export class JobPool {
  #engine;
  #idle = [];
  #count = 0;
  #waiting = [];

  constructor(engine) {
    this.#engine = engine;
  }

  /** Have a worker ready before the first job comes. */
  warmUp() {
    if (this.#count === 0) this.#idle.push(this.#start());
  }

  /** The answer to a job, or null if its worker failed or took more than `seconds`. */
  async run(order, seconds) {
    const worker = await this.#take();
    let timer;
    const answer = await new Promise((done) => {
      worker.onmessage = ({ data }) => done(data);
      worker.onerror = () => done(null);
      timer = setTimeout(done, seconds * 1000, null);
      worker.postMessage(order);
    });
    clearTimeout(timer);
    if (answer) this.#release(worker);
    else this.#discard(worker);
    return answer;
  }

  #take() {
    if (this.#idle.length) return this.#idle.pop();
    if (this.#count < MOST_WORKERS) return this.#start();
    return new Promise((give) => this.#waiting.push(give));
  }

  #start() {
    const worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.#discard(worker);
    worker.postMessage(this.#engine);
    this.#count++;
    return worker;
  }

  #release(worker) {
    if (this.#waiting.length) this.#waiting.shift()(worker);
    else this.#idle.push(worker);
  }

  #discard(worker) {
    worker.terminate();
    this.#idle = this.#idle.filter((other) => other !== worker);
    this.#count--;
    if (this.#waiting.length) this.#release(this.#start());
  }
}

/** The worker that holds the table. It takes the page's requests and sockets as messages. */

import { JobPool } from "./job-pool.js";
import { startFromSnapshot } from "./snapshot.js";
import { StoredTable } from "./stored-table.js";

/** The first screen is drawn before a second Python competes with it for the processor. */
const WARM_UP_MILLISECONDS = 1500;

const otherTabs = new BroadcastChannel("wartable");
const sockets = new Map();
let isVisible = true;
let started;

const report = (status) => postMessage({ status });

async function start(engine) {
  const [python, snapshot] = await startFromSnapshot(engine);
  report({ stage: "opening" });
  const jobs = new JobPool({ ...engine, snapshot });
  const table = new StoredTable(python, jobs, {
    saved: () => otherTabs.postMessage("saved"),
    storage: (storage) => report({ storage }),
  });
  await table.refresh();
  // A tab that nobody sees catches up when it is next seen or asked.
  otherTabs.onmessage = () => isVisible && table.refresh();
  report({ stage: "ready" });
  setTimeout(() => jobs.warmUp(), WARM_UP_MILLISECONDS);
  return table;
}

const handlers = {
  start({ engine }) {
    started = start(engine);
    return started;
  },
  async visible({ value }) {
    isVisible = value;
    if (isVisible) await (await started).refresh();
  },
  async request({ id, ...request }) {
    postMessage({ id, reply: await (await started).request(request) });
  },
  async connect({ id, url }) {
    const tell = (event, data) => {
      if (event === "close") sockets.delete(id);
      postMessage({ id, event, data });
    };
    sockets.set(
      id,
      started.then((table) => table.connect(url, tell)),
    );
    await sockets.get(id);
  },
  async send({ id, text }) {
    (await sockets.get(id))?.(text);
  },
};

addEventListener("message", async ({ data }) => {
  try {
    await handlers[data.kind](data);
  } catch (error) {
    console.error(error);
    report({ stage: "failed" });
  }
});

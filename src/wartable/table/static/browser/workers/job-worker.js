/** A worker that does the table's jobs: bots' turns, hints and reviews. Its first message is the engine. */

import { startPython } from "./python.js";

async function start(engine) {
  const python = await startPython(engine);
  return python.runPython(`
from pyodide.ffi import to_js
from wartable.table.browser.workers import do_job
lambda order: to_js(do_job(order.to_bytes()))`);
}

let started;
addEventListener("message", async ({ data }) => {
  try {
    const isJob = Boolean(started);
    started ??= start(data);
    const doJob = await started;
    if (isJob) postMessage(doJob(data));
  } catch (error) {
    console.error(error);
    postMessage(null);
  }
});

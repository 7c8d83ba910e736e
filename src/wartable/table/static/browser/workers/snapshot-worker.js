/** Makes one snapshot of Python. It is a worker of its own so that its memory can be freed. */

import { makeSnapshot } from "./python.js";

addEventListener("message", async ({ data: engine }) => {
  const memory = await makeSnapshot(engine).catch((error) => console.warn(error));
  postMessage(memory, memory ? [memory.buffer] : []);
});

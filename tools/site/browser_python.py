"""Calls the functions of `workloads` in a browser, on the engine of a built site."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from tools.site import workloads

_START = """async ([home, source]) => {
  const page = new DOMParser().parseFromString(await (await fetch(home)).text(), "text/html");
  const engine = {};
  const files = JSON.parse(page.getElementById("contents").textContent).engine;
  for (const [name, { address }] of Object.entries(files))
    engine[name] = address.endsWith(".js") ? home + address : await (await fetch(address)).blob();
  const main = new URL(page.querySelector("script[src]").getAttribute("src"), home);
  const script = `import { startPython } from "${new URL("browser/workers/python.js", main)}";
    let python;
    onmessage = async ({ data: [engine, code] }) => {
      try {
        python ??= await startPython(engine);
        postMessage([python.runPython(code)]);
      } catch (error) {
        postMessage([null, error.stack ?? String(error)]);
      }
    };`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  window.runPython = (code) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data: [value, error] }) => (error ? reject(error) : resolve(value));
    worker.postMessage([engine, code]);
  });
  await runPython(source);
}"""


class BrowserPython:
    def __init__(self, page: Page, home: str) -> None:
        self._page = page
        page.goto(f"{home}licences.txt")  # Any file of the site that does not start the table.
        page.evaluate(_START, [home, Path(workloads.__file__).read_text("utf-8")])

    def evaluate(self, expression: str) -> Any:
        code = f"import json; json.dumps({expression})"
        return json.loads(self._page.evaluate("code => runPython(code)", code))

    def call(self, workload: Callable[..., Any], *arguments: object) -> Any:
        return self.evaluate(f"{workload.__name__}(*{arguments!r})")

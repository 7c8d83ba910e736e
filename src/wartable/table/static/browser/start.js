/** Starts the static edition: the table, its status bar, and the copy that is kept for offline use. */

import { html, render } from "../kit/preact.js";
import { addStyles } from "../shell/games.js";
import { contents } from "./contents.js";
import { report } from "./engine.js";
import { startTable } from "./local-table.js";
import { StatusBar } from "./status-bar.js";

/** It needs HTTPS, and some private windows refuse it. The site then works only with a network. */
async function keepForOffline(downloaded) {
  const workers = navigator.serviceWorker;
  const askForRelease = () => workers.controller?.postMessage(contents.release);
  workers.onmessage = ({ data }) => report({ isKept: true, isOutdated: data !== contents.release });
  workers.oncontrollerchange = askForRelease;
  askForRelease();
  // On a first visit it waits for the engine, which it then finds in the browser's cache.
  if (!workers.controller) await downloaded;
  const registration = await workers.register("service-worker.js");
  const update = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", update);
  addEventListener("online", update);
  update();
}

try {
  localStorage.setItem("wartable.probe", "x".repeat(1000));
  localStorage.removeItem("wartable.probe");
} catch {
  report({ losesSeats: true });
}
keepForOffline(startTable()).catch(() => {});
addStyles("/static/browser/browser.css").then(() => {
  render(html`<${StatusBar} />`, document.body.appendChild(document.createElement("div")));
});

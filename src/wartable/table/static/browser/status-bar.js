/** What the static edition has to say of itself: how far the engine has loaded, and any trouble. */

import { Button, IconButton } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { useStatus } from "./engine.js";

/** The bar follows the bytes up to this share. The rest is the two steps of starting. */
const DOWNLOAD_SHARE = 0.8;
const NOTICES = {
  failed: "The games cannot run. Reload the page, or try a newer browser. Saved games are safe.",
  replaced: "This site has changed since you opened it.",
  unreadable:
    "This version cannot read the games saved in this browser, and has left them as they are. " +
    "You can play, but new games last only until you close this tab.",
  refused:
    "This browser does not let the page save. You can play, but new moves last only until you " +
    "close this tab, unless you export your games.",
  outdated: "A new version is ready. Your games will still be here.",
};

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function Progress({ stage, loaded, total }) {
  const [words, share] = {
    downloading: ["Loading the games", (DOWNLOAD_SHARE * loaded) / total],
    waiting: ["Waiting for the network", (DOWNLOAD_SHARE * loaded) / total],
    starting: ["Starting the games", DOWNLOAD_SHARE],
    opening: ["Setting the table", (1 + DOWNLOAD_SHARE) / 2],
  }[stage];
  return html`<div class="engine-progress">
    <div class="row spread">
      <span role="status">${words}</span>
      ${loaded < total && html`<span class="muted">${megabytes(loaded)} of ${megabytes(total)} MB</span>`}
    </div>
    <progress aria-label="Loading the games" value=${share}></progress>
  </div>`;
}

export function StatusBar() {
  const status = useStatus();
  const [dismissed, dismiss] = useState([]);
  const isStuck = status.stage in NOTICES;
  const notice = [
    isStuck && status.stage,
    status.storage,
    status.losesSeats && "refused",
    status.isOutdated && "outdated",
  ].find((name) => name && !dismissed.includes(name));
  return html`<aside class="engine-status" data-stage=${status.stage} aria-label="The page's status">
    ${!isStuck && status.stage !== "ready" && html`<${Progress} ...${status} />`}
    ${
      notice &&
      html`<div class="engine-notice">
        <p role="alert">${NOTICES[notice]}</p>
        ${notice !== "refused" && html`<${Button} onClick=${() => location.reload()}>Reload<//>`}
        ${!isStuck && html`<${IconButton} icon="close" label="Dismiss" onClick=${() => dismiss([...dismissed, notice])} />`}
      </div>`
    }
  </aside>`;
}

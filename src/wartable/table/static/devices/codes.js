/** The codes that link devices: showing one, and using one. */

import { Button } from "../kit/buttons.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { SharedLink } from "../match/sharing.js";
import { counted } from "../match/words.js";
import { saveFile } from "../shell/api.js";
import { CodeForm } from "../shell/code-form.js";
import { Dialog } from "../shell/dialog.js";
import { go, links } from "../shell/routes.js";
import { toast } from "../shell/toast.js";
import { asDevice, syncSeats } from "./player.js";

export function LinkDialog({ code, seconds, onClose }) {
  const [expired, setExpired] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setExpired(true), seconds * 1000);
    return () => clearTimeout(timer);
  }, []);
  return html`<${Dialog} title="Link another device" onClose=${onClose}>
    ${
      expired
        ? html`<p role="alert">The code has expired. Close this, and make a new one.</p>`
        : html`<p>Scan this with your other device, or type the code on its Devices page.</p>
          <p class="code">${code}</p>
          <${SharedLink} href=${links.devices(code)} label="Link for your other device" />
          <p class="muted">
            It works once, within ${counted(Math.ceil(seconds / 60), "minute")}. Whoever uses it can
            play all your games, so show it to nobody else.
          </p>`
    }
  <//>`;
}

export function RecoveryDialog({ code, onClose }) {
  const save = () => {
    const text = `Wartable recovery code: ${code}\nType it at ${new URL(links.devices(), document.baseURI)}\n`;
    saveFile(new Blob([text], { type: "text/plain" }), "wartable-recovery-code.txt");
  };
  return html`<${Dialog} title="Your recovery code" onClose=${onClose}>
    <p>Write it down, or save it away from this device. The table cannot show it again.</p>
    <p class="code">${code}</p>
    <p class="muted">Whoever has it can play all your games, including those that you start later.</p>
    <div class="row end">
      <${Button} icon="download" onClick=${save}>Save as a file<//>
      <${Button} primary onClick=${onClose}>I have kept it<//>
    </div>
  <//>`;
}

async function join(code) {
  await asDevice("/api/player/join", { body: { code } });
  const { seats } = await syncSeats();
  toast(
    `This device is linked. You have ${counted(new Set(seats.map(({ id }) => id)).size, "game")}.`,
  );
  go(links.home, { replace: true });
}

export const UseCode = () =>
  html`<${CodeForm} label="Link code or recovery code" onCode=${join}>Use the code<//>`;

/** Where a scanned code leads. It is spent only on a tap, and never by a preview of the link. */
export function ConfirmLink({ code }) {
  return html`<div class="sheet narrow">
    <div class="card stack">
      <h1>Link this device?</h1>
      <p>Both devices will then play all your games, and see their secrets.</p>
      <p class="notice">Go on only if the code came from a device of your own.</p>
      <${CodeForm} given=${code} onCode=${join}>Link this device<//>
      <a class="button quiet" href=${links.home}>Cancel</a>
    </div>
  </div>`;
}

/** The screen of a player's devices, notices and recovery code. */

import { Button } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { ago } from "../match/words.js";
import { Confirm, Dialog } from "../shell/dialog.js";
import { ActionButton, NameInput, useAction } from "../shell/fields.js";
import { Loading } from "../shell/loading.js";
import { useTitle } from "../shell/tab.js";
import { reported, toast } from "../shell/toast.js";
import { ConfirmLink, LinkDialog, RecoveryDialog, UseCode } from "./codes.js";
import { sendTestNotice, switchNoticesOff, switchNoticesOn, whyNoNotices } from "./notices.js";
import { asDevice, cutOff, isRegistered, syncSeats } from "./player.js";

const POLL_MILLISECONDS = 2500;
const ALONE = { devices: [], recovery: false };

/** `[player, refresh]`. It is kept fresh, so that a device shows as soon as it is linked. */
function usePlayer() {
  const [player, setPlayer] = useState(isRegistered() ? null : ALONE);
  const refresh = () =>
    syncSeats().then(
      (fresh) => setPlayer(fresh ?? ALONE),
      () => {},
    );
  useEffect(() => {
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return [player, refresh];
}

function Notices({ on, act }) {
  const obstacle = whyNoNotices();
  const test = () => sendTestNotice().then(() => toast("A notice is on its way to this device."));
  return html`<section class="card stack">
    <div class="row spread"><h2>Notices</h2>${on && html`<span class="badge good">On for this device</span>`}</div>
    <p class="muted">
      Hear of your move, a result, a rematch or a clock about to run out, even with the tab closed.
      A notice never holds a secret.
    </p>
    ${obstacle && html`<p class="notice">${obstacle}</p>`}
    ${
      on
        ? html`<div class="row tight">
          <${ActionButton} action=${act(switchNoticesOff)}>Switch notices off<//>
          <${ActionButton} class="quiet" action=${test}>Send a test<//>
        </div>`
        : !obstacle &&
          html`<div class="row"><${ActionButton} primary icon="bell" action=${act(switchNoticesOn)}>Switch notices on<//></div>`
    }
  </section>`;
}

function Rename({ device, act, onClose }) {
  const [name, setName] = useState(device.name);
  const [save] = useAction(
    act(() => asDevice("/api/player/name", { body: { name } }).then(onClose)),
  );
  return html`<${Dialog} title="Name this device" onClose=${onClose}>
    <form class="row tight code-form" onSubmit=${save}>
      <${NameInput} required aria-label="Name of this device" value=${name} onChange=${setName} />
      <${Button} primary type="submit">Save<//>
    </form>
  <//>`;
}

function CutOff({ device, player, act, onClose }) {
  const answer = reported(
    act((yes) => (yes ? cutOff(device) : Promise.resolve()).finally(onClose)),
  );
  if (!device.this) {
    return html`<${Confirm} title="Cut off ${device.name}?" yes="Cut it off" onAnswer=${answer}>
      It will lose all your games at once, and you will keep them. If your recovery code was made on
      it, that code stops working too.
    <//>`;
  }
  const isLast = player.devices.length === 1 && !player.recovery;
  return html`<${Confirm} title="Take your games off this device?" yes="Leave" onAnswer=${answer}>
    ${
      isLast
        ? "You have no other device and no recovery code, so you will lose your seats for good."
        : "A link code or your recovery code brings them back."
    }
  <//>`;
}

function DeviceRow({ device, open }) {
  const notes = [
    device.this ? "This device" : `Last used ${ago(device.seen)}`,
    device.notices && "notices on",
  ];
  return html`<li>
    <${Icon} name="phone" />
    <span class="device-words">
      <strong><bdi>${device.name}</bdi></strong>
      <small class="muted">${notes.filter(Boolean).join(" · ")}</small>
    </span>
    ${device.this && html`<${Button} class="quiet small" onClick=${() => open(Rename, { device })}>Rename<//>`}
    <${Button} class="small" aria-label=${device.this ? undefined : `Cut off ${device.name}`}
      onClick=${() => open(CutOff, { device })}>${device.this ? "Leave" : "Cut off"}<//>
  </li>`;
}

function Overview() {
  const [player, refresh] = usePlayer();
  const [dialog, setDialog] = useState(null);
  const isLinked = dialog?.Shown === LinkDialog && player.devices.length > dialog.devices;
  useEffect(() => {
    if (!isLinked) return;
    setDialog(null);
    toast("The other device is linked.");
  }, [isLinked]);
  if (!player) return html`<${Loading} />`;

  const act = (action) => (given) => action(given).finally(refresh);
  const open = (Shown, props) => setDialog({ Shown, ...props });
  const makeCode = (route, Shown) =>
    act(async () => {
      const made = await asDevice(`/api/player/${route}`, { body: {} });
      open(Shown, { ...made, devices: (await syncSeats()).devices.length });
    });
  return html`<div class="sheet devices stack">
    <h1>Devices and notices</h1>
    <${Notices} on=${player.devices.some((each) => each.this && each.notices)} act=${act} />
    <section class="card stack">
      <h2>Your devices</h2>
      <p class="muted">Linked devices all play all your games at this table. You need no account.</p>
      ${
        player.devices.length > 0 &&
        html`<ul class="device-rows">
          ${player.devices.map((each) => html`<${DeviceRow} key=${each.id} device=${each} open=${open} />`)}
        </ul>`
      }
      <div class="row"><${ActionButton} primary icon="link" action=${makeCode("link", LinkDialog)}>Link another device<//></div>
    </section>
    <section class="card stack">
      <div class="row spread"><h2>Recovery code</h2>${player.recovery && html`<span class="badge good">You have one</span>`}</div>
      <p class="muted">
        It brings your games back if you lose your devices or clear their site data.
        ${player.recovery && " A new one replaces the one that you have."}
      </p>
      <div class="row">
        <${ActionButton} action=${makeCode("recovery", RecoveryDialog)}>Make a ${player.recovery && "new "}recovery code<//>
      </div>
    </section>
    <section class="card stack">
      <h2>Have a code?</h2>
      <p class="muted">Type the link code that your other device shows, or your recovery code.</p>
      <${UseCode} />
    </section>
    ${dialog && html`<${dialog.Shown} ...${dialog} player=${player} act=${act} onClose=${() => setDialog(null)} />`}
  </div>`;
}

export function Devices({ query: { code } }) {
  useTitle("Devices and notices");
  return code ? html`<${ConfirmLink} code=${code} />` : html`<${Overview} />`;
}

/** Links and QR codes that lead another device to a match. */

import { Button } from "../kit/buttons.js";
import { html, useRef, useState } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { hasServer } from "../shell/edition.js";
import { ActionButton } from "../shell/fields.js";
import { describeTable } from "../shell/games.js";
import { Spinner, useLoad } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { claim, holdSeats, savedMatch, tokensFor } from "../shell/saved-matches.js";

const isLoopback = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

async function qrCode(text) {
  const { svg } = await request("/api/qr", { body: { text } });
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** A link that other devices can open, if they can reach the table, and its QR code. */
export async function publish(href, coded = true) {
  const address = hasServer && isLoopback() ? (await describeTable()).address : location.href;
  const link = new URL(href, address ?? location.href).href;
  return {
    link,
    code: coded && (await qrCode(link)),
    reachable: Boolean(address),
  };
}

/** A link to copy, with its QR code unless `coded` is false. `keeps` is what outlasts a restart. */
export function SharedLink({ href, label, coded = true, keeps = "The match" }) {
  const { value, error } = useLoad(() => publish(href, coded), [href]);
  const [copied, setCopied] = useState(false);
  const field = useRef();
  if (error) return html`<p class="notice bad" role="alert">${error.message}</p>`;
  if (!value)
    return html`<div class="shared-link"><div class=${coded ? "qr" : null}><${Spinner} /></div></div>`;

  // A table on a home network has no TLS, and so no `navigator.clipboard`.
  function copy() {
    field.current.select();
    setCopied(document.execCommand("copy"));
  }

  return html`<div class="shared-link">
    ${coded && html`<img class="qr" src=${value.code} alt="The link as a QR code" />`}
    <div class="row tight">
      <input ref=${field} type="text" readonly aria-label=${label} value=${value.link} onFocus=${({ target }) => target.select()} />
      <${Button} icon=${copied ? "check" : "copy"} onClick=${copy}>${copied ? "Copied" : "Copy"}<//>
    </div>
    ${
      !value.reachable &&
      html`<p class="notice">
        For now this link opens only on this computer. To let other devices in, stop the table and
        start it with <code class="whole">wartable serve --lan</code>. ${keeps} will still be here.
      </p>`
    }
  </div>`;
}

/** The seats that nobody has taken, and whose invites this browser holds. */
export function openSeats({ id, seats, over }) {
  const { invites } = savedMatch(id);
  return over
    ? []
    : seats.filter(({ seat, claimed, bot }) => !claimed && !bot && invites[seat - 1]);
}

export function InviteDialog({ session, onClose }) {
  const { state } = session;
  const seats = openSeats(state);
  const [chosen, choose] = useState(null);
  const seat = seats.find((open) => open.seat === chosen) ?? seats[0];
  const invite = savedMatch(state.id).invites[seat.seat - 1];
  const sitHere = async () =>
    holdSeats(state.id, [...tokensFor(state.id), await claim(state.id, invite)]);
  const giveToBot = () =>
    request(`/api/matches/${state.id}/replace`, {
      body: { seat: seat.seat },
      token: savedMatch(state.id).organiser ?? session.viewer.token,
    });
  return html`<${Dialog} title=${seats.length > 1 ? "Invite your friends" : "Invite a friend"} onClose=${onClose}>
    ${
      seats.length > 1 &&
      html`<div class="row tight" role="group" aria-label="Open seats">
        ${seats.map((open) => html`<${Button} pressed=${open === seat} onClick=${() => choose(open.seat)}>${open.title}<//>`)}
      </div>`
    }
    ${
      hasServer
        ? html`<p>Whoever opens this link takes ${seat.title}. It works once.</p>
          <${SharedLink} key=${invite} href=${links.match(state.id, invite)} label="Invite for ${seat.title}" />`
        : html`<p>Nobody has taken ${seat.title} yet.</p>`
    }
    <div class="row spread">
      <div class="row tight">
        <${ActionButton} class="quiet" action=${sitHere}>Play this seat here<//>
        ${seat.arrived && html`<${ActionButton} class="quiet" action=${giveToBot}>Give it to a bot<//>`}
        ${hasServer && html`<a class="button quiet" href=${links.tvSetup(state.id)}>Round a TV</a>`}
      </div>
      <${Button} primary onClick=${onClose}>Go to the board<//>
    </div>
  <//>`;
}

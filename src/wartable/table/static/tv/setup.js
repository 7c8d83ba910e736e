/** How to get a match on to a TV: from this device, or in the TV's own browser. */

import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { publish, SharedLink } from "../match/sharing.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { tvCodeFor } from "./code.js";

export function TvSetup({ parts: [id] }) {
  const { value, error } = useLoad(() => Promise.all([tvCodeFor(id), publish(links.tv())]), []);
  useTitle("Round a TV");
  if (!value) return html`<${Loading} error=${error} />`;
  const [code, { link }] = value;
  return html`<div class="sheet narrow stack">
    <h1>Round a TV</h1>
    <p class="muted">
      The TV shows the board to everyone, and never a secret.
      ${code && " Each player scans its QR code, takes a free seat, and plays on their phone."}
    </p>
    <section class="card stack">
      <h2>This device shows it</h2>
      <p class="muted">For a laptop that is plugged into the TV, or casts to it.</p>
      <a class="button primary large" href=${links.tv(id)}><${Icon} name="tv" />Show the TV page here</a>
    </section>
    <section class="card stack">
      <h2>Another device shows it</h2>
      ${
        code
          ? html`<p>In its browser, go to <strong>${link}</strong> and type this code, or open the link below.</p>
            <p class="code">${code}</p>`
          : html`<p>Open this link in its browser.</p>`
      }
      <${SharedLink} href=${code ? links.tv(null, code) : links.tv(id)} label="Link for the TV" />
    </section>
    <a class="button quiet" href=${links.match(id)}>Back to the game</a>
  </div>`;
}

/** The print dialog of the static edition, which cannot make a kit but has the standard ones. */

import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { Dialog } from "../shell/dialog.js";
import { contents } from "./contents.js";

const PAPERS = { a4: "A4", letter: "US Letter" };

export const hasReadyKit = (game) => game.name in contents.kits;

export function ReadyKitDialog({ game, onClose }) {
  const link = ([paper, address]) =>
    html`<a class="button primary" href=${address} download="${game.name}-${paper}.zip">
      <${Icon} name="download" />${PAPERS[paper]}
    </a>`;
  return html`<${Dialog} title="Print ${game.title}" onClose=${onClose}>
    <p>A zip of PDFs with the board, the rules and the paper pieces for the standard rules.</p>
    <p class="muted">
      For a variant, line art or a 3D printer, install Wartable and run
      ${" "}<code class="whole">wartable print ${game.name}</code>.
    </p>
    <div class="row end">${Object.entries(contents.kits[game.name]).map(link)}</div>
  <//>`;
}

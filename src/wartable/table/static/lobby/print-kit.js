import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { download } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { ActionButton, Field, Segments, Toggle } from "../shell/fields.js";

const PAPERS = [
  ["a4", "A4"],
  ["letter", "US Letter"],
  ["a0", "A0 poster"],
];

export const usualPaper = () => (/-(US|CA)$/.test(navigator.language) ? "letter" : "a4");

function KitDialog({ game, variant, onClose }) {
  const [paper, setPaper] = useState(usualPaper);
  const [lineArt, setLineArt] = useState(false);
  async function fetchKit() {
    const body = { preset: variant?.preset, options: variant?.options, paper, ink_saving: lineArt };
    await download(`/api/games/${game.name}/kit`, { body, name: `${game.name}-kit.zip` });
    onClose();
  }
  return html`<${Dialog} title="Print ${game.title}" onClose=${onClose}>
    <p>
      A zip with the board, the rules and the pieces for ${variant ? "the rules as you have set them" : "the standard rules"}:
      PDFs for paper, and STL and 3MF files for a 3D printer.
    </p>
    <${Segments} label="Paper" value=${paper} choices=${PAPERS} onChange=${setPaper} />
    <${Field} label="Save ink" help="Black-and-white line art.">
      <${Toggle} checked=${lineArt} onChange=${setLineArt} />
    <//>
    <div class="row end">
      <${ActionButton} primary icon="download" action=${fetchKit}>Download the kit<//>
    </div>
  <//>`;
}

/** The button that leads to a game's print kit, if it has one. */
export function PrintKit({ game, variant }) {
  const [open, setOpen] = useState(false);
  if (!game.offers.includes("kit")) return null;
  return html`<${Button} class="quiet" icon="print" aria-label="Print: ${game.title}" onClick=${() => setOpen(true)}>Print<//>
    ${open && html`<${KitDialog} game=${game} variant=${variant} onClose=${() => setOpen(false)} />`}`;
}

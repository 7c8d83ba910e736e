import { hasReadyKit, ReadyKitDialog } from "../browser/ready-kit.js";
import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { download } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { hasServer } from "../shell/edition.js";
import { ActionButton, Field, Segments, Toggle } from "../shell/fields.js";
import { TypedInput } from "./option-controls.js";

const PAPERS = [
  ["a4", "A4"],
  ["letter", "US Letter"],
  ["a0", "A0 poster"],
];

export const usualPaper = () => (/-(US|CA)$/.test(navigator.language) ? "letter" : "a4");

const USUAL_SIZES = { ball: 10, clearance: 0.4, width: 180, depth: 180 };

function PrinterSizes({ ballName, sizes, onChange }) {
  const input = (key, rest) =>
    html`<${TypedInput} type="number" inputmode="decimal" name=${key} value=${sizes[key]} ...${rest}
      onChange=${(value) => onChange((now) => ({ ...now, [key]: value === "" ? USUAL_SIZES[key] : value }))} />`;
  return html`<h3 class="eyebrow">For a 3D printer, in millimetres</h3>
    ${
      ballName &&
      html`<${Field} label="Ball" help="The diameter of a ${ballName}. The board's spaces follow it.">
        ${input("ball", { min: 6, max: 20, step: 0.5 })}
      <//>`
    }
    <${Field} label="Clearance" help="How much wider a hole is than what goes into it.">
      ${input("clearance", { min: 0.1, max: 1, step: 0.05 })}
    <//>
    <${Field} label="Bed width">${input("width", { min: 1 })}<//>
    <${Field} label="Bed depth">${input("depth", { min: 1 })}<//>`;
}

function KitDialog({ game, variant, onClose }) {
  const [paper, setPaper] = useState(usualPaper);
  const [lineArt, setLineArt] = useState(false);
  const [images, setImages] = useState(false);
  const [sizes, setSizes] = useState(USUAL_SIZES);
  const [refusal, setRefusal] = useState(null);
  async function fetchKit() {
    const body = {
      preset: variant?.preset,
      options: variant?.options,
      paper,
      ink_saving: lineArt,
      images,
      ball_mm: sizes.ball,
      clearance_mm: sizes.clearance,
      bed_mm: [sizes.width, sizes.depth],
    };
    setRefusal(null);
    await download(`/api/games/${game.name}/kit`, { body, name: `${game.name}-kit.zip` }).then(
      onClose,
      setRefusal,
    );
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
    <${Field} label="Add images" help="PNG files, for a print service or a virtual tabletop.">
      <${Toggle} checked=${images} onChange=${setImages} />
    <//>
    <${PrinterSizes} ballName=${game.ball_name} sizes=${sizes} onChange=${setSizes} />
    ${refusal && html`<p class="notice bad" role="alert">${refusal.message}</p>`}
    <div class="row end">
      <${ActionButton} primary icon="download" action=${fetchKit}>Download the kit<//>
    </div>
  <//>`;
}

/** The button that leads to a game's print kit, if it has one. */
export function PrintKit({ game, variant, ...look }) {
  const [open, setOpen] = useState(false);
  if (!(hasServer ? game.offers.includes("kit") : hasReadyKit(game))) return null;
  return html`<${Button} class="quiet" icon="print" aria-label="Print: ${game.title}" ...${look} onClick=${() => setOpen(true)}>Print<//>
    ${open && html`<${hasServer ? KitDialog : ReadyKitDialog} game=${game} variant=${variant} onClose=${() => setOpen(false)} />`}`;
}

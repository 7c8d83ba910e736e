import { html } from "./preact.js";

/** Where each face's pips lie, as cells of a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const pip = (cell) =>
  html`<circle cx=${11 + 9 * (cell % 3)} cy=${11 + 9 * Math.floor(cell / 3)} r="3.3" />`;

export function Die({ sides, face }) {
  const drawing =
    sides === 6
      ? html`<rect x="1" y="1" width="38" height="38" rx="8" />${PIPS[face - 1].map(pip)}`
      : html`<polygon points="20,1 39,15 32,38 8,38 1,15" /><text x="20" y="28">${face}</text>`;
  return html`<svg class="die" viewBox="0 0 40 40" role="img" aria-label=${`d${sides}: ${face}`}>
    ${drawing}
  </svg>`;
}

/** The empty board. */

import { html, points, useMemo } from "/static/kit.js";

export const EmptyBoard = ({ layout }) => useMemo(() => drawSpaces(layout.spaces), [layout]);

function drawSpaces(spaces) {
  const open = spaces.filter(({ kind }) => !/outer|core/.test(kind));
  return html`<g class="nanobots-field">
    ${spaces.map(({ kind, outline }) => html`<polygon class="nanobots-on-${kind}" points=${points(outline)} />`)}
    ${open.map(({ name, x, y }) => html`<text x=${x} y=${y + 32}>${name}</text>`)}
  </g>`;
}

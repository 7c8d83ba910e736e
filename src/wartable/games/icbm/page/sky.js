/** The empty board: sky, ground, grid and coordinates. */

import { html, points, useMemo } from "/static/kit.js";
import { PITCH } from "./pieces.js";

const HILLS = 60;

export const horizonOf = (layout) => layout.spaces.at(-1).y + PITCH / 2;

export const Sky = ({ layout }) => useMemo(() => drawSky(layout), [layout]);

function drawSky(layout) {
  const { width, height, spaces } = layout;
  const horizon = horizonOf(layout);
  const margin = spaces[0].x - PITCH / 2;
  const rows = spaces.filter(({ name }) => name[0] === "a");
  const columns = spaces.filter(({ kind }) => kind === "ground");
  const band = (fill, top, depth) =>
    html`<rect x=${-4 * width} width=${9 * width} height=${depth} fill="url(#icbm-${fill})"
      transform="translate(0 ${top})" />`;
  return html`<g>
    ${band("night", 0, horizon)}
    ${band("stars", 0, horizon - PITCH)}
    <use href="#icbm-moon" x=${width + 20} y="90" width="110" height="110" />
    ${band("hills", horizon - HILLS, HILLS)}
    ${band("earth", horizon, height - horizon)}
    <g class="icbm-grid">${spaces.map((s) => html`<polygon points=${points(s.outline)} />`)}</g>
    <g class="icbm-coordinates">
      ${rows.map(({ name, y }) => html`<text x=${margin / 2} y=${y}>${name.slice(1)}</text>`)}
      ${columns.map(({ name, x }) => html`<text x=${x} y=${(horizon + height) / 2}>${name[0]}</text>`)}
    </g>
  </g>`;
}

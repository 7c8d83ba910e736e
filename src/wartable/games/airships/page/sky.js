/** The empty sky: a pane for each level, held up by posts, with the spaces in range lit. */

import { html, points, useMemo } from "/static/kit.js";

const RIM = 17;
const CLOUDS = [
  [0.04, 0.05, 150],
  [1.02, 0.3, 190],
  [-0.08, 0.62, 170],
  [0.9, 0.98, 260],
  [-0.4, 0.24, 210],
  [1.42, 0.68, 200],
  [-0.25, 1, 300],
];

export const Sky = ({ layout, size, covered }) =>
  useMemo(() => drawSky(layout, size, new Set(covered)), [layout, covered.join()]);

function drawSky({ width, height, spaces }, size, covered) {
  const area = size * size;
  const levels = Array.from({ length: spaces.length / area }, (_, level) =>
    spaces.slice(level * area, (level + 1) * area),
  );
  return html`<g>
    ${CLOUDS.map(
      ([across, down, breadth]) => html`<use class="airships-cloud" href="#airships-cloud"
        x=${across * width - breadth / 2} y=${down * height - breadth / 2}
        width=${breadth} height=${breadth} />`,
    )}
    ${levels.slice(1).map((level, below) => posts(levels[below], level, size))}
    ${levels.map((level, index) => pane(level, index + 1, size, covered))}
  </g>`;
}

const cornersOf = (level, size) =>
  [level[0], level[size - 1], level.at(-1), level.at(-size)].map(({ outline }, n) => outline[n]);

/** Posts join a level to the one straight above it. A level that starts a new stack has none. */
function posts(lower, upper, size) {
  if (lower[0].x !== upper[0].x) return null;
  const tops = cornersOf(upper, size);
  const path = cornersOf(lower, size).map(([x, y], n) => `M${x} ${y}V${tops[n][1]}`);
  return html`<path class="airships-posts" d=${path.join("")} />`;
}

function pane(level, number, size, covered) {
  const corners = cornersOf(level, size);
  const [[left, front], [right], [farRight, back]] = corners;
  const pitch = (right - left) / size;
  const side = [corners[1], corners[2], [farRight, back + RIM * 0.6], [right, front + RIM]];
  return html`<g>
    <polygon class="airships-side" points=${points(side)} />
    <rect class="airships-rim" x=${left} y=${front} width=${right - left} height=${RIM} />
    ${level.map(
      ({ name, kind, outline }) => html`<polygon points=${points(outline)}
        class="airships-cell airships-${kind} ${covered.has(name) ? "airships-covered" : ""}" />
        ${covered.has(name) && html`<polygon points=${points(outline)} fill="url(#airships-hatch)" />`}`,
    )}
    ${level.slice(0, size).map(({ name }, n) => {
      const row = level[n * size];
      return html`<text class="airships-letter" x=${left + (n + 0.5) * pitch} y=${front + RIM / 2}>
          ${name[0]}
        </text>
        <text class="airships-number" x=${row.x - pitch / 2 - 13} y=${row.y}>${n + 1}</text>`;
    })}
    <g class="airships-level" transform="translate(${right + 42} ${front - 6})">
      <text y="-17">LEVEL</text><text y="8">${number}</text>
    </g>
  </g>`;
}

/** Each seat's chance after every move. A slider lies over it, for the pointer and the keyboard. */

import { html, useMemo, useState } from "../kit/preact.js";
import { percent } from "../match/words.js";

const [WIDTH, HEIGHT] = [1000, 100];
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];

const dashOf = (index) => DASHES[index % DASHES.length];
const heightOf = (chance) => (HEIGHT * (1 - chance)).toFixed(1);

/** Two seats share one line: the first has what lies below it, and the second what lies above. */
function Curves({ game, chances }) {
  const across = (at) => ((WIDTH * at) / (chances.length - 1 || 1)).toFixed(1);
  const lineOf = (index) =>
    chances.map((row, at) => `${across(at)},${heightOf(row[index])}`).join(" ");
  const colourOf = (index) => ({ color: game.colourOf(index + 1) });
  if (chances[0].length > 2) {
    return chances[0].map(
      (_, index) =>
        html`<polyline points=${lineOf(index)} style=${colourOf(index)} stroke-dasharray=${dashOf(index)} />`,
    );
  }
  const area = (_, index) => {
    const edge = index ? 0 : HEIGHT;
    return html`<polygon points="0,${edge} ${lineOf(0)} ${WIDTH},${edge}" style=${colourOf(index)} />`;
  };
  return html`${chances[0].map(area)}<polyline points=${lineOf(0)} />`;
}

/** Where a seat's line stands. Two seats share one line, the first's. */
const levelOf = (row, seat) => row[row.length > 2 ? seat - 1 : 0];

function Legend({ game, row }) {
  const sign = (index) =>
    row.length > 2
      ? html`<path d="M0 6h20" stroke-dasharray=${dashOf(index)} />`
      : html`<polygon points=${index ? "4,1 16,1 10,11" : "4,11 16,11 10,1"} />`;
  return html`<ul class="legend">
    ${row.map(
      (chance, index) => html`<li>
        <svg viewBox="0 0 20 12" aria-hidden="true" style=${{ color: game.colourOf(index + 1) }}>${sign(index)}</svg>
        ${row.length > 1 ? game.variant.seat_names[index] : "Chance to win"}
        <strong>${percent(chance)}</strong>
      </li>`,
    )}
  </ul>`;
}

export function Graph({ game, reviewFrames, analysis: { chances, mistakes, failure } }) {
  const [dragged, drag] = useState(null);
  const at = dragged ?? reviewFrames.at;
  const row = chances[at];
  const along = (move) => `${(100 * move) / (reviewFrames.last || 1)}%`;
  const curves = useMemo(
    () => chances.length > 0 && html`<${Curves} game=${game} chances=${chances} />`,
    [chances],
  );

  /** A drag passes many positions. Each is fetched only once the one before it is on show. */
  function slide({ target }) {
    if (reviewFrames.frame.frame === reviewFrames.at) reviewFrames.jump(target.valueAsNumber);
    drag(target.valueAsNumber);
  }
  function settle({ target }) {
    reviewFrames.jump(target.valueAsNumber);
    drag(null);
  }

  return html`<div class="graph">
      <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
        ${row && html`<path class="graph-half" d="M0 ${HEIGHT / 2}h${WIDTH}" />`}
        ${curves}
      </svg>
      ${!row && html`<p class="muted">${failure ? "No analysis" : "Working out the chances…"}</p>`}
      ${mistakes.map(
        ({ seat, at: move }) =>
          html`<i class="graph-mistake" style=${{ left: along(move), bottom: `${100 * levelOf(chances[move], seat)}%` }}></i>`,
      )}
      <i class="graph-cursor" style=${{ left: along(at) }}></i>
      <input type="range" min="0" max=${reviewFrames.last} value=${at} aria-label="Position in the game"
        aria-valuetext="Move ${at}${row ? `, chances ${row.map(percent).join(", ")}` : ""}"
        onInput=${slide} onChange=${settle} />
    </div>
    ${row && html`<${Legend} game=${game} row=${row} />`}`;
}

/** Each seat's chance after every move. A slider lies over it, for the pointer and the keyboard. */

import { html, useMemo, useState } from "../kit/preact.js";
import { percent } from "../match/words.js";

const [WIDTH, HEIGHT] = [1000, 100];
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];

const heightOf = (chance) => (HEIGHT * (1 - chance)).toFixed(1);

function Curves({ game, chances }) {
  const across = (at) => ((WIDTH * at) / (chances.length - 1 || 1)).toFixed(1);
  return chances[0].map((_, index) => {
    const line = chances.map((row, at) => `${across(at)},${heightOf(row[index])}`).join(" ");
    return html`<g style=${{ color: game.colourOf(index + 1) }}>
      ${chances[0].length < 3 && html`<polygon points="0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}" />`}
      <polyline points=${line} stroke-dasharray=${DASHES[index % DASHES.length]} />
    </g>`;
  });
}

function Legend({ game, names, row }) {
  return html`<ul class="legend">
    ${row.map(
      (chance, index) => html`<li>
        <svg viewBox="0 0 20 4" aria-hidden="true" style=${{ color: game.colourOf(index + 1) }}>
          <path d="M0 2h20" stroke-dasharray=${DASHES[index % DASHES.length]} />
        </svg>
        <bdi>${row.length > 1 ? names[index] : "Chance to win"}</bdi>
        <strong>${percent(chance)}</strong>
      </li>`,
    )}
  </ul>`;
}

export function Graph({ game, names, film, analysis: { chances, mistakes, failure } }) {
  const [dragged, drag] = useState(null);
  const at = dragged ?? film.at;
  const row = chances[at];
  const along = (move) => `${(100 * move) / (film.last || 1)}%`;
  const curves = useMemo(
    () => chances.length > 0 && html`<${Curves} game=${game} chances=${chances} />`,
    [chances.length],
  );

  /** A drag passes many positions. Each is fetched only once the one before it is on show. */
  function slide({ target }) {
    if (film.frame.frame === film.at) film.jump(target.valueAsNumber);
    drag(target.valueAsNumber);
  }
  function settle({ target }) {
    film.jump(target.valueAsNumber);
    drag(null);
  }

  return html`<div class="graph">
      <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
        <path class="graph-half" d="M0 ${HEIGHT / 2}h${WIDTH}" />
        ${curves}
      </svg>
      ${!row && html`<p class="muted">${failure ? "No analysis" : "Working out the chances…"}</p>`}
      ${mistakes.map(
        ({ seat, at: move }) =>
          html`<i class="graph-mistake" style=${{ left: along(move), bottom: `${100 * chances[move][seat - 1]}%` }}></i>`,
      )}
      <i class="graph-cursor" style=${{ left: along(at) }}></i>
      <input type="range" min="0" max=${film.last} value=${at} aria-label="Position in the game"
        aria-valuetext="Move ${at}${row ? `, chances ${row.map(percent).join(", ")}` : ""}"
        onInput=${slide} onChange=${settle} />
    </div>
    ${row && html`<${Legend} game=${game} names=${names} row=${row} />`}`;
}

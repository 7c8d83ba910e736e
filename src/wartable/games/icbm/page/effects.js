/** Shots, blasts and captions. A frame plays its die first, then its impacts and any new wave. */

import { html } from "/static/kit.js";
import { eventOf, PITCH, placed, Sprite } from "./pieces.js";
import { horizonOf } from "./sky.js";

const OPENINGS = { fire: 250, gap: 200, move: 260, mirv: 700, intercept: 850 };
const CLOSINGS = { turn_end: 300, impact: 900, wave: 900 };

const longest = (table, events) => Math.max(0, ...events.map(({ kind }) => table[kind] ?? 0));

export const pace = (events) => longest(OPENINGS, events) + longest(CLOSINGS, events);

/** The share of a frame that its first part takes. */
export const openingShare = (events) => longest(OPENINGS, events) / (pace(events) || 1);

export function Effects({ board, events, at, layout }) {
  const wave = eventOf(events, "wave");
  const shot = eventOf(events, "intercept");
  const check = eventOf(events, "mirv");
  const face = eventOf(events, "die")?.face;
  const middle = { x: layout.width / 2, y: layout.height * 0.45 };
  return html`<g>
    ${shot && html`<${Interceptor} hit=${shot.hit} face=${face} to=${at[shot.space]} layout=${layout} />`}
    ${check && html`<${Caption} at=${at[check.space]}>${face}: ${check.parts > 1 ? "MIRV!" : "no split"}<//>`}
    ${events.map(
      ({ kind, space, city }) =>
        kind === "impact" &&
        html`<${Sprite} class="icbm-impact" name="blast" size=${city ? 2.6 * PITCH : PITCH}
          at=${{ x: at[space].x, y: at[space].y + 25 }} />`,
    )}
    ${
      wave &&
      html`<text class="icbm-word icbm-banner" transform=${placed(middle)}>
        ${wave.wave === board.waves && wave.wave > 1 ? "Last wave" : `Wave ${wave.wave}`}
      </text>`
    }
  </g>`;
}

function Interceptor({ hit, face, to, layout }) {
  const silo = `${layout.width / 2} ${horizonOf(layout)}`;
  const burst = hit ? to : { x: to.x + 30, y: to.y - 26 };
  return html`<path class="icbm-interceptor" pathLength="1"
      d="M${silo}Q${(layout.width / 2 + to.x) / 2} ${to.y + PITCH / 2} ${burst.x} ${burst.y}" />
    <${Sprite} class="icbm-burst" name="blast" at=${burst} size=${hit ? 1.7 * PITCH : PITCH / 3} />
    <${Caption} at=${to}>${face}: ${hit ? "hit!" : "miss"}<//>`;
}

function Caption({ at, children }) {
  return html`<text class="icbm-word icbm-caption" x=${at.x} y=${at.y - 64}>${children}</text>`;
}

/** How each shot of the latest volley went. It stays on the board while the player aims again. */
export function LastShots({ history, events, at }) {
  const shown = history.slice(0, history.length - events.length);
  const volley = history.slice(history.findLastIndex(({ kind }) => kind === "fire") + 1);
  const shots = volley.filter(({ kind }) => kind === "intercept");
  return shots.map((shot, index) => {
    const earlier = shots.slice(0, index).filter(({ space }) => space === shot.space).length;
    const { x, y } = at[shot.space];
    const spot = { x: x - 36 + Math.floor(earlier / 4) * 23, y: y - 36 + (earlier % 4) * 23 };
    return html`<g transform=${placed(spot)} class=${!shown.includes(shot) && "icbm-late"}>
      <circle class="icbm-tally ${shot.hit ? "icbm-hit" : ""}" r="10.5" />
      <path class="icbm-tick" d=${shot.hit ? "M-5 0l4 4 6-8" : "M-4-4l8 8m0-8l-8 8"} />
    </g>`;
  });
}

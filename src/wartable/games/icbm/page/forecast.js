/** What the dice may bring: where the warheads can land, and what the awaited roll is for. */

import { html, percent, points } from "/static/kit.js";
import { eventOf, placed } from "./pieces.js";

/** Pointing at a warhead shows its own chances; otherwise each space shows that of any warhead. */
export function Forecast({ board, events, beat, at, pointed }) {
  if (board.phase !== "aim") return null;
  const own = board.landings[pointed];
  const fresh = eventOf(events, "turn_end");
  return html`<g key=${fresh && beat} class=${fresh && "icbm-last"}>
    ${Object.entries(board.landings).map(([from, landings]) =>
      Object.keys(landings).map(
        (to) =>
          html`<${Course} from=${at[from]} to=${at[to]} lit=${[from, to].includes(pointed)} />`,
      ),
    )}
    ${Object.entries(own ?? board.threats).map(
      ([name, chance]) => html`<g class="icbm-threat" data-threat=${name}>
        <polygon points=${points(at[name].outline)} fill-opacity=${0.05 + chance * 0.26} />
        <text x=${at[name].x - 47} y=${at[name].y + (at[name].kind === "ground" ? -36 : 39)}>
          ${percent(chance)}
        </text>
      </g>`,
    )}
  </g>`;
}

function Course({ from, to, lit }) {
  const along = (share) =>
    `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
  return html`<path class="icbm-course ${lit ? "icbm-lit" : ""}" d="M${along(0.3)}L${along(0.82)}" />`;
}

/** With real dice: the space that the next roll is for, and where each face would send it. */
export function AwaitedDie({ board: { die }, at }) {
  if (!die) return null;
  const landings = [...new Set(die.faces)].filter((name) => name in at);
  return html`<polygon class="icbm-awaited" points=${points(at[die.space].outline)} />
    ${landings.map(
      (name) => html`<text class="icbm-word" transform=${placed(at[name])}>
        ${die.faces.indexOf(name) + 1}–${die.faces.lastIndexOf(name) + 1}
      </text>`,
    )}`;
}

/** What each side has beside the board: its In-Play and Out-of-Play areas, and its spares. */

import { counted, html } from "/static/kit.js";
import { sideOf, Token } from "./pieces.js";
import { SIDE_NAMES } from "./words.js";

/** A larger pile is drawn as this many ships. */
const PILE = 12;
const SPARES = { shields: "shield", megashields: "megashield", boosters: "booster" };

export function Fleets({ board, options, game }) {
  return html`<div class="nanobots-fleets">
    ${SIDE_NAMES.map(game.named).map((name, index) => {
      const side = sideOf(index + 1);
      const spares = Object.keys(SPARES).filter((key) => options[key] > 0);
      const onTurn = board.turn > 0 && board.on_turn === index + 1;
      return html`<div class="nanobots-fleet nanobots-${side}" role="group" aria-label="${name}'s fleet">
        <p>
          <b class="nanobots-player">${name}</b>
          <span>${onTurn ? `turn ${board.turn} of ${board.turn_limit}` : board.grace && "core safe this turn"}</span>
        </p>
        <${Area} name="In-Play" side=${side} count=${board.in_play[index]} />
        <${Area} name="Out-of-Play" side=${side} count=${board.out_of_play[index]} />
        <small>${spares.map((key) => counted(board[key][index], SPARES[key]).replace(" ", "\u00a0")).join(" · ")}</small>
      </div>`;
    })}
  </div>`;
}

function Area({ name, side, count }) {
  return html`<div class="nanobots-area nanobots-${name.toLowerCase()}">
    <span>${name}</span><b key=${count}>${count}</b>
    <div>${Array.from({ length: Math.min(count, PILE) }, () => html`<${Token} name="${side}-0" />`)}</div>
  </div>`;
}

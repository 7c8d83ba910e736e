/** The `centre` rule: the spaces that score, and a bar that shows who is ahead and by how much. */

import { classes, counted, html } from "/static/kit.js";
import { sideOf } from "./pieces.js";
import { SIDE_NAMES } from "./words.js";

/** Whether the side at this index would lose, if no ship came or went before its turn ended. */
const isShort = ({ centre }, index) => centre.needed[index] > centre.scoring[index];

export const endingLoses = (board) => Boolean(board.centre) && isShort(board, board.on_turn - 1);

export function ScoringSpaces({ layout, at }) {
  return layout.marked.map((name) => {
    const { x, y, kind } = at[name];
    return html`<circle class=${classes("nanobots-scores", kind === "grey" && "bare")} cx=${x} cy=${y} r="46" />`;
  });
}

/** The side in most urgent danger, or undefined. */
const endangered = (board) =>
  board.phase === "over"
    ? undefined
    : [board.on_turn - 1, 2 - board.on_turn].find((index) => isShort(board, index));

function standing(board, names, room) {
  const { points, centre } = board;
  const short = endangered(board);
  if (short !== undefined) {
    const needed = centre.needed[short];
    const turn = short === board.on_turn - 1 ? "this turn" : "next turn";
    const must = needed > room ? "must win" : `needs ${counted(needed, "ship")} in the centre`;
    return `${names[short]} ${must} ${turn}`;
  }
  const lead = points[0] - points[1];
  const leader = `${names[lead > 0 ? 0 : 1]} leads by ${Math.abs(lead)}`;
  if (board.phase === "over") return lead ? leader : "Level on points";
  if (centre.needed[board.on_turn - 1] > 0)
    return `${leader}, but ${names[board.on_turn - 1]} is scoring enough`;
  const stake = `End a turn ${centre.limit} behind and you lose`;
  return `${board.turn <= 2 ? "Gold rings score" : lead ? leader : "Level"}. ${stake}`;
}

export function Score({ board, layout, game }) {
  const { points, centre } = board;
  if (!centre) return null;
  const names = SIDE_NAMES.map(game.named);
  const side = (index) => {
    const lead = points[index] - points[1 - index];
    const coming = board.phase !== "over" && centre.scoring[index];
    const notch = (_, step) => html`<i class=${classes(step < lead && "won")} />`;
    return html`<div class="nanobots-points nanobots-${sideOf(index + 1)}" role="img"
      aria-label="${names[index]}: ${counted(points[index], "point")}, and ${counted(centre.scoring[index], "ship")} in the centre">
      <small>${coming > 0 && `+${coming}`}</small>
      <b key=${points[index]}>${points[index]}</b>
      <span>${Array.from({ length: centre.limit }, notch)}</span>
    </div>`;
  };
  return html`<div class=${classes("nanobots-score", endangered(board) !== undefined && "danger")}
    role="group" aria-label="Points for the centre">
    ${side(0)}${side(1)}
    <p>${standing(board, names, layout.marked.length)}.</p>
  </div>`;
}

/** Which puzzles this browser has solved: "solved", or "helped" if it took a hint or the solution. */

import { html } from "../kit/preact.js";
import { Stored } from "../shell/stored.js";

export const GRADES = ["First steps", "Easy", "Tricky", "Hard", "Fiendish"];

export const progress = new Stored("puzzles", {});

const helps = new Stored("puzzle-help", {});

const keyOf = (game, puzzle) => `${game.name} ${puzzle.id}`;

export const resultOf = (game, puzzle) => progress.get()[keyOf(game, puzzle)];

/** Whether this browser has ever shown a hint or the solution of this puzzle. */
export const wasHelped = (game, puzzle) => Boolean(helps.get()[keyOf(game, puzzle)]);

export const noteHelp = (game, puzzle) => helps.put(keyOf(game, puzzle), true);

export function noteResult(game, puzzle, result) {
  if (resultOf(game, puzzle) !== "solved") progress.put(keyOf(game, puzzle), result);
}

/** The first puzzle after `current` that is still to be solved, going round. */
export function nextPuzzle(game, puzzles, current) {
  const at = puzzles.indexOf(current);
  const rest = [...puzzles.slice(at + 1), ...puzzles.slice(0, Math.max(at, 0))];
  return rest.find((puzzle) => !resultOf(game, puzzle)) ?? rest[0];
}

export function Stars({ grade }) {
  return html`<span class="stars" role="img" aria-label="Grade ${grade} of ${GRADES.length}">
    ${GRADES.map(
      (_, index) => html`<svg viewBox="0 0 24 24" class=${index < grade && "lit"}>
      <path d="M12 2l3 7 7 .6-5.4 4.9 1.7 7.3L12 18l-6.3 3.8 1.7-7.3L2 9.6 9 9z" />
    </svg>`,
    )}
  </span>`;
}

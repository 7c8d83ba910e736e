/** The state of the attack in words and counters. */

import { counted, html, percent } from "/static/kit.js";

export function Status({ board }) {
  const { wave, waves, cities, cities_left: unplaced, must_survive: needed, hit } = board;
  return html`<dl class="icbm-status">
    <div><dt>${wave ? "Wave" : "Waves"}</dt><dd>${wave > 0 && `${wave} of `}${waves}</dd></div>
    <div><dt>Cities</dt><dd>${cities.length}${unplaced ? ` of ${cities.length + unplaced}` : ""}</dd></div>
    <div><dt>Must stand</dt><dd>${needed}</dd></div>
    <div><dt>Hit on</dt><dd>${hit}${hit < 6 && "+"}</dd></div>
  </dl>`;
}

/** The warning for a first instinct: to aim at a warhead, not at where it is going. */
export function Wasted({ board, legal }) {
  const space = Object.keys(board.markers).find((name) => !board.threats[name]);
  const warning =
    space && legal.includes("fire") && `No warhead can land on ${space}. Undo that marker?`;
  return html`<p class="icbm-wasted" role="status">${warning}</p>`;
}

export function Magazine({ left, all }) {
  return html`<span class="icbm-magazine" role="img" aria-label="${counted(left, "marker")} left">
    ${Array.from(
      { length: all },
      (_, place) => html`<svg viewBox="0 0 1 1" class=${place >= left && "icbm-spent"}>
        <use href="#icbm-marker" width="1" height="1" />
      </svg>`,
    )}
  </span>`;
}

/** A space as a screen reader hears it. */
export function describe(board, { name, kind }) {
  const on = (columns) => kind === "ground" && columns.includes(name[0]);
  const facts = [
    on(board.cities) && "city",
    on(board.ruins) && "ruins",
    board.warheads[name] && counted(board.warheads[name], "warhead"),
    board.parts[name]?.some((parts) => parts > 1) && "MIRV",
    board.markers[name] && counted(board.markers[name], "marker"),
    board.threats[name] && `${percent(board.threats[name])} chance that a warhead lands here`,
  ].filter(Boolean);
  return `${name}, ${facts.join(", ") || "empty"}`;
}

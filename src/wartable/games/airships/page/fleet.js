/** A card for each ship: the viewer's own cargo, and what attacks have shown of the others'. */

import { classes, counted, html } from "/static/kit.js";
import { Dial, Picture } from "./ships.js";

const SIDES = { atk: "cannon", dfn: "plating" };
const MARKS = { shop: "Shop: next item twice", storm: "Storm: 1 less DFN once" };

export function Fleet(scene) {
  const { ships, seat, board, options } = scene;
  return html`<div class="airships-fleet">
    <ul aria-label="Ships">
      ${ships.map((ship) => html`<${Card} key=${ship.seat} ship=${ship} ...${scene} />`)}
    </ul>
    ${seat > 0 && html`<${Hold} cargo=${ships[seat - 1].cargo} room=${options.max_items} />`}
    <label class="airships-calm">
      <span>Turn ${board.turn}</span>
      <span>${board.quiet} of ${options.quiet_turns} without a hit</span>
      <progress value=${board.quiet} max=${options.quiet_turns}></progress>
    </label>
  </div>`;
}

function Card({ ship, board, seat, options, winners }) {
  const toPlay = board.captain === ship.seat && board.step !== "over";
  const badge = winners.includes(ship.seat)
    ? "Winner"
    : board.covered.includes(ship.at) && "In range";
  return html`<li style=${{ "--colour": ship.colour }} aria-current=${toPlay ? "true" : undefined}
    class=${classes("airships-card", !ship.at && "airships-out")}>
    <${Picture} class="airships-portrait" name="ship-${ship.seat}" color=${ship.colour} />
    <p class="airships-title">
      <strong>
        <${Picture} class="airships-shape" name="emblem-${ship.seat}" color=${ship.colour} />
        ${ship.title}
      </strong>
      <small>${ship.at ? counted(ship.rolls, "roll") : "Shot down"}</small>
      ${(badge || ship.seat === seat) && html`<small class=${classes("airships-badge", badge && "airships-near")}>${badge || "You"}</small>`}
    </p>
    <svg class="airships-hull" viewBox="-20 -20 40 40" role="img" aria-label="Hull ${ship.hull}">
      <${Dial} ship=${ship} full=${options.hull} />
    </svg>
    <div class="airships-figures">
      ${Object.keys(SIDES).map((side) => html`<${Figure} ship=${ship} side=${side} />`)}
    </div>
  </li>`;
}

/** ATK or DFN: the true figure if the hold is open, or else the one last shown, and its age. */
function Figure({ ship, side }) {
  const seen = ship[`seen_${side}`];
  const worn = side === "dfn" && ship.worn;
  const sure = Boolean(ship.cargo) || (seen?.rolls_since === 0 && !worn);
  const value = `${ship.cargo?.[side] ?? seen?.value ?? ""}${sure ? "" : "?"}`;
  const note = worn ? "then worn" : seen ? "as shown" : "unseen";
  const age = seen?.rolls_since ? `${counted(seen.rolls_since, "roll")} ago` : note;
  return html`<p class=${classes("airships-figure", !sure && "airships-unsure")}>
    <${Picture} name=${SIDES[side]} />
    <span>
      ${side.toUpperCase()} <b key=${value}>${value}</b>
      ${!ship.cargo && html`<small>${age}</small>`}
    </span>
  </p>`;
}

function Hold({ cargo, room }) {
  const items = Object.entries(SIDES).flatMap(([side, name]) =>
    Array.from({ length: cargo[side] - 1 }, (_, n) => ({ name, key: `${name} ${n}` })),
  );
  return html`<div class="airships-hold">
    <p>Your hold <b>${items.length} of ${room}</b></p>
    <div class="airships-slots">
      ${items.map((item) => html`<${Picture} ...${item} />`)}
      ${Array.from({ length: room - items.length }, () => html`<i />`)}
    </div>
    ${Object.entries(MARKS).map(
      ([mark, words]) => cargo[mark] && html`<p><${Picture} name=${mark} />${words}</p>`,
    )}
  </div>`;
}

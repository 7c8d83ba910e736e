/** The board in words: for screen readers, and for the line under the board. */

import { counted, html } from "/static/kit.js";

export const SIDE_NAMES = ["Red", "Blue"];

/** Each size of ship as the reference card has it. */
export const SHIPS = [
  { size: 1, name: "Bit", gist: "6 steps" },
  { size: 2, name: "Byte", gist: "5 steps" },
  { size: 3, name: "Droid", gist: "4 steps; shoots" },
  { size: 4, name: "Nuke", gist: "3 steps; shoots or detonates" },
  { size: 5, name: "Fighter", gist: "2 steps; shoots twice" },
  { size: 6, name: "Defender", gist: "1 step; shoots or shields" },
  { size: 7, name: "Destroyer", gist: "cannot move; shoots, shields or sets off an EMP" },
];

export function summary(board, name) {
  const ship = board.ships[name];
  const travelling = board.cluster?.ships.includes(name) && !board.cluster.open;
  const facts = [
    `${SIDE_NAMES[ship.seat - 1]} ${ship.name} on ${name}`,
    `size ${ship.size}`,
    ship.boosted && "boosted",
    ship.covered && "covered",
    board.cluster?.ships.includes(name) && "in the cluster",
    ship.finished ? "finished" : !travelling && counted(ship.allowance, "step"),
  ];
  return facts.filter(Boolean).join(", ");
}

function contents(board, { name, kind }) {
  if (name in board.ships) return summary(board, name);
  const [part, side] = kind.split("-");
  const index = side === "red" ? 0 : 1;
  const owner = `${name}, ${SIDE_NAMES[index]}'s ${part}`;
  const size = { core: board.cores[index], outer: board.outers[name] }[part];
  if (size === undefined) return side ? `${owner}, empty` : `${name}, empty`;
  return `${owner}, ${size ? counted(size, "nanobot") : "destroyed"}`;
}

export function label({ kind, size, amount, boosted, moves }) {
  return {
    dock: `Dock a ${boosted ? "boosted " : ""}${SHIPS[size - 1]?.name} here`,
    fill: `Fill to size ${size}`,
    select: "Select",
    move: "Move here",
    shift: `Shift the cluster here: ${counted(moves.length, "step")}`,
    join: "Join in a cluster",
    gather: `Cluster all ${moves.length} ships`,
    eject: `Eject ${amount}${boosted ? " with the booster" : ""}`,
    shoot: "Shoot",
    detonate: "Detonate",
    shield: "Shield",
  }[kind];
}

/** A move that its notation does not make plain. */
export function phrase([verb, space, count, boost]) {
  const booster = boost ? " with a booster" : "";
  return {
    dock: `Dock a ${SHIPS[count - 1]?.name} on ${space}${booster}`,
    fill: `Fill ${space} to size ${count}${booster}`,
    eject: `Eject ${count} into ${space}${booster}`,
    move: `Move to ${space}`,
    shift: `Shift ${space?.toUpperCase()}`,
    emp: "Set off the EMP",
    end: "End turn",
  }[verb];
}

export function describe(board, space, offers = []) {
  const labels = offers.map((offer) => (offer.kind === "eject" ? "Eject" : label(offer)));
  return [contents(board, space), ...new Set(labels)].join(". ");
}

function advice(board, { actor, cargo, offers, held }) {
  if (board.phase === "dock" && Object.keys(offers).length) {
    if (!board.docks_left) return "Launch, or just tap the first ship to move.";
    const { name, gist } = SHIPS[cargo.size - 1];
    return `${name}: ${gist}. Tap a dock.`;
  }
  if (board.routes.length && Object.keys(offers).length)
    return `Tap where the ship on ${actor} should go. The rest follow.`;
  return actor ? `${summary(board, actor)}.${held ? " Tap it again to put it down." : ""}` : "";
}

export function Readout({ board, selection, at }) {
  const { regarded, offers, note, actor } = selection;
  const targets = board.vantages[actor]?.[regarded];
  const pointed =
    regarded &&
    `${describe(board, at[regarded], offers[regarded])}${targets ? `, to shoot ${targets.join(" or ")}` : ""}.`;
  const docking = board.phase === "dock" && regarded in offers && !(regarded in board.ships);
  return html`<p class="nanobots-readout">
    <strong role="status">${note}</strong>
    ${!note && ((!docking && pointed) || advice(board, selection))}
  </p>`;
}

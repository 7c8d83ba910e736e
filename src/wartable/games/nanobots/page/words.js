/** The board in words: for screen readers, and for the line under the board. */

import { counted, html } from "/static/kit.js";
import { dropOffers, friendsAlong, isMerge } from "./drags.js";

export const SIDE_NAMES = ["Red", "Blue"];

const TIMES = ["", "", " twice", " three times"];

/** What a size of ship can do, from its entry in the board's `sizes`. */
export function gistOf({ speed, reach, shots, specials }) {
  const facts = [
    speed ? counted(speed, "step") : "cannot move",
    shots > 0 && `shoots${TIMES[shots]} up to ${reach}`,
    specials.join(", "),
  ];
  return facts.filter(Boolean).join("; ");
}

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

export function label({ kind, size, amount, boosted, moves, group, via }) {
  const words = {
    dock: `Dock a ${boosted ? "boosted " : ""}ship of size ${size} here`,
    select: "Select",
    move: "Move here",
    shift: `Shift the cluster here: ${counted(moves.length, "step")}`,
    join: "Join in a cluster",
    gather: `Cluster all ${group?.length} ships`,
    eject: `Eject ${amount}${boosted ? " with the booster" : ""}`,
    shoot: "Shoot",
    detonate: "Detonate",
    shield: "Shield",
    cover: "Raise it here",
  }[kind];
  return via ? `Move to ${via} and ${words.toLowerCase()}` : words;
}

/** A move that its notation does not make plain. */
export function phrase([verb, space, count, boost]) {
  const booster = boost ? " with a booster" : "";
  return {
    dock: `Dock size ${count} on ${space}${booster}`,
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

function dockingAdvice({ board, legal, selection: { cargo, held } }) {
  if (held) {
    const refillable = legal.some((move) => move.startsWith(`fill ${held} `));
    return `${refillable ? "Tap a size to refill it. " : ""}Giving it an order ends your docking.`;
  }
  if (board.phase === "dock" && !board.docks_left) return "Tap or drag a ship to move it.";
  const ship = board.sizes[cargo.size - 1];
  return `${ship.name}: ${gistOf(ship)}. Tap a dock${board.phase === "keep" ? ", or reroll" : ""}.`;
}

function advice(props) {
  const { board, legal, selection } = props;
  const { actor, held, tool } = selection;
  if (!legal.length) return actor ? `${summary(board, actor)}.` : "";
  if (tool === "cluster")
    return "Tap the ships that will travel together, or drag over them and on to their goal.";
  if (tool) return `Tap a ringed ship, and it raises a ${tool} where it stands.`;
  if (board.sizes.length) return dockingAdvice(props);
  if (board.routes.length) {
    const more = legal.some((move) => move.startsWith("join ")) ? "a ship to add it, or " : "";
    return `Tap ${more}where the ship on ${actor} should go. The rest follow.`;
  }
  if (actor) return `${summary(board, actor)}.${held ? " Tap it again to put it down." : ""}`;
  const ready = Object.keys(board.orders).length > 0;
  return ready ? "Tap a ship, or drag it to a space, an enemy or a friend." : "";
}

/** What letting go of a drag would do. */
function dragWords(props) {
  const { board, selection } = props;
  const { trail, token: { size, cover } = {} } = selection.drag;
  if (cover) return `Let go on a ringed ship, and it raises a ${cover}.`;
  if (size) return `Let go on a dock to put a ${board.sizes[size - 1]?.name} there.`;
  if (!(trail[0] in board.ships)) {
    const onDock = selection.offers[trail.at(-1)]?.[0].kind === "dock";
    return onDock
      ? "Let go to dock a ship on each dock that you have crossed."
      : "Nothing to do here.";
  }
  if (selection.tool === "cluster") {
    const count = friendsAlong(board, trail).length;
    return `Cluster ${counted(count, "ship")}${count < trail.length ? ", and shift them here" : ""}.`;
  }
  if (isMerge(board, trail)) return `Merge ${trail.length} ships into the one on ${trail.at(-1)}.`;
  return `${dropOffers(props, trail).map(label).join(", or ") || "Nothing to do here"}.`;
}

function pointedWords({ board, at, selection: { regarded, offers, actor } }) {
  if (!regarded || offers[regarded]?.[0].kind === "dock") return null;
  const targets = board.vantages[actor]?.[regarded];
  const shots = targets ? `, to shoot ${targets.join(" or ")}` : "";
  return `${describe(board, at[regarded], offers[regarded])}${shots}.`;
}

export function Readout(props) {
  const { note, drag, regarded, actor } = props.selection;
  const words = drag
    ? dragWords(props)
    : (regarded !== actor && pointedWords(props)) || advice(props);
  return html`<p class="nanobots-readout">
    <strong role="status">${!drag && note}</strong>
    ${(drag || !note) && words}
  </p>`;
}

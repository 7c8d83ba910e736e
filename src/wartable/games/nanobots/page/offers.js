/**
 * What a tap on each space would do. An offer has a `kind`, the `moves` that it plays, and perhaps
 * a ship that it then `holds`.
 *
 * `select` and `launch` cannot be taken back except by undo, so a tapped ship is only held. They
 * are played by the same gesture that gives it its first order.
 */

import { movesOf } from "/static/kit.js";

const wordsOf = (move) => move.split(" ");
const takingUp = (moves) => (space) => ({ space, kind: "select", moves, holds: space });

/** The moves that select a ship which is only held, or none for the one that is selected. */
export function selecting({ phase, selected }, name) {
  if (selected === name) return [];
  return [...(phase === "dock" ? ["launch"] : []), `select ${name}`];
}

/** Whether a ship can be held: the first move that would select it is on offer. */
export const mayHold = ({ board, legal }, name) =>
  name in board.orders && legal.includes(selecting(board, name)[0]);

/** The orders open to the selected or held ship, each as the moves that would give it. */
export function ordersFor({ board, legal }, held) {
  if (!held) return legal.map((move) => [move]);
  const steps = board.ships[held].reach.map((name) => `move ${name}`);
  return [...steps, ...board.orders[held]].map((move) => [...selecting(board, held), move]);
}

/** The offer that these moves make, named after the last. */
export function offerOf(moves) {
  const [kind, space, amount, boost] = wordsOf(moves.at(-1));
  return { space, kind, moves, amount: Number(amount), boosted: Boolean(boost) };
}

/** The held ship and every mobile ship linked to it, in an order in which they can join. */
export function linkedTo(board, held) {
  const group = held ? [held] : [];
  for (const member of group) {
    const touching = movesOf(board.orders[member] ?? [], "join").flat();
    group.push(...touching.filter((name) => !group.includes(name) && board.ships[name].allowance));
  }
  return group;
}

export const clustering = (board, [first, ...rest]) => [
  ...selecting(board, first),
  ...rest.map((name) => `join ${name}`),
];

/** This side's events in its last whole turn. */
function lastTurn({ board, history }) {
  const starts = history.flatMap(({ kind, seat }, index) =>
    kind === "turn" && seat === board.on_turn ? [index] : [],
  );
  if (!starts.length) return [];
  return history.slice(starts.at(-2) ?? 0, starts.at(-1)).filter((e) => e.seat === board.on_turn);
}

/** The docks of this side's last turn, as far as they can be made again now. */
export function docksAgain(props) {
  return lastTurn(props)
    .flatMap(({ kind, space, size }) => (kind === "dock" ? [`dock ${space} ${size}`] : []))
    .filter((move) => props.legal.includes(move))
    .slice(0, props.board.docks_left);
}

/** The covers of this side's last turn that can be raised again: each a `raiser` and an `order`. */
export function coversAgain(props) {
  const { orders } = props.board;
  return lastTurn(props)
    .filter(({ kind }) => kind === "shield" || kind === "megashield")
    .map(({ kind, from, space }) => ({
      raiser: from,
      order: kind === "shield" ? `shield ${space}` : kind,
    }))
    .filter(({ raiser, order }) => orders[raiser]?.includes(order));
}

/** The place, in a cluster's list of ships, of the one that was selected first. */
export function leadOf(history) {
  const last = (wanted) => history.findLast(({ kind }) => kind === wanted);
  return Math.max(0, last("join")?.ships.indexOf(last("select")?.space) ?? 0);
}

/** The ships that could raise a `kind` of cover where they stand, over themselves. */
export function coversOf({ orders }, kind) {
  return Object.keys(orders)
    .map((raiser) => ({ raiser, order: kind === "shield" ? `shield ${raiser}` : kind }))
    .filter(({ raiser, order }) => orders[raiser].includes(order));
}

/**
 * `cargo` is the size to dock and whether it is boosted. A `tool` changes what a tap on a friend
 * means: "cluster" joins it, and "shield" or "megashield" has it raise that.
 */
export function offersBySpace(props, { held, cargo, tool }) {
  const joining = tool === "cluster";
  if (tool && !joining) {
    const covers = props.legal.length ? coversOf(props.board, tool) : [];
    const offer = (cover) => ({ space: cover.raiser, kind: "cover", cover, moves: [] });
    return Object.fromEntries(covers.map((cover) => [cover.raiser, [offer(cover)]]));
  }
  const actor = held ?? props.board.selected;
  const all = [
    ...(held || joining ? [] : docking(props, cargo)),
    ...commands(props, held, actor).filter(({ kind }) => !joining || kind === "join"),
    ...routes(props),
    ...selections(props, actor),
  ];
  const offers = {};
  for (const offer of all) {
    const earlier = offers[offer.space] ?? [];
    if (!joining || !earlier.length) offers[offer.space] = [...earlier, offer];
  }
  return offers;
}

/** Docking a ship keeps the roll, if that has not been said. */
export function docking({ board, legal }, { size, boost }) {
  const first = legal.includes("keep") && legal.includes("reroll") ? ["keep"] : [];
  const spaces = first.length ? board.docks : movesOf(legal, "dock").map(([space]) => space);
  return [...new Set(spaces)].map((space) => ({
    space,
    kind: "dock",
    size,
    boosted: boost,
    moves: [...first, `dock ${space} ${size}${boost ? " boost" : ""}`],
  }));
}

function commands(props, held, actor) {
  if (!actor && !props.board.cluster) return [];
  const orders = ordersFor(props, held)
    .map(offerOf)
    .filter(({ kind, space }) => space && space !== actor && !["select", "shift"].includes(kind));
  const group = linkedTo(props.board, held);
  const gathers = orders
    .filter(({ kind, space }) => kind === "join" && group.length > 2 && group.includes(space))
    .map(({ space }) => ({ space, kind: "gather", group, moves: clustering(props.board, group) }));
  return [...orders, ...gathers];
}

function routes({ board, legal, history, suggested }) {
  const lead = leadOf(history);
  // Only a tutorial withholds `halt`, and it accepts no route but its own.
  const open = (moves) =>
    legal.includes(moves[0]) &&
    (legal.includes("halt") || moves.every((move, step) => move === suggested[step]));
  return board.routes
    .map(({ shifts, ships }) => ({
      space: ships[lead],
      kind: "shift",
      ships,
      moves: shifts.map((way) => `shift ${way}`),
    }))
    .filter(({ space, moves }) => open(moves) && !(space in board.ships));
}

/** Taking up a ship, after finishing the one that has moved, or halting or releasing the group. */
function selections(props, actor) {
  const { board, legal } = props;
  const others = Object.keys(board.ships).filter((name) => name !== actor);
  if (board.phase === "shift" && legal.includes("halt"))
    return board.cluster.ships.map(takingUp(["halt"]));
  if (board.selected && legal.includes("done") && board.phase !== "selected")
    return others.filter((name) => board.ships[name].ready).map(takingUp(["done"]));
  const waiting = (name) => {
    const { seat, finished, covered } = board.ships[name];
    return seat === board.on_turn && !finished && !covered && !board.cluster.ships.includes(name);
  };
  return [
    ...others.filter((name) => mayHold(props, name)).map(takingUp([])),
    ...(legal.includes("release") ? others.filter(waiting).map(takingUp(["release"])) : []),
  ];
}

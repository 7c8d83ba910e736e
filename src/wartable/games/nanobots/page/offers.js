/**
 * What a tap on each space would do. An offer has a `kind`, the `moves` that it plays, and perhaps
 * a ship that it then `holds`.
 *
 * `select` cannot be taken back except by undo, so a tapped ship is only held. It is selected by the
 * same gesture that gives it its first order.
 */

import { movesOf } from "/static/kit.js";

const wordsOf = (move) => move.split(" ");
const takingUp = (moves) => (space) => ({ space, kind: "select", moves, holds: space });

/** The orders open to the selected or held ship, each as the moves that would give it. */
export function ordersFor({ board, legal }, held) {
  if (!held) return legal.map((move) => [move]);
  const steps = board.ships[held].reach.map((name) => `move ${name}`);
  return [...steps, ...board.orders[held]].map((move) => [`select ${held}`, move]);
}

/** The moves that make one cluster of the held ship and every mobile ship linked to it. */
export function gathering(board, held) {
  const group = held ? [held] : [];
  for (const member of group) {
    const touching = movesOf(board.orders[member] ?? [], "join").flat();
    group.push(...touching.filter((name) => !group.includes(name) && board.ships[name].allowance));
  }
  return group.length > 1
    ? group.map((name, place) => `${place ? "join" : "select"} ${name}`)
    : null;
}

/** The docks of this side's last on-boarding, as far as they can be made again now. */
export function docksAgain({ board, legal, history }) {
  const own = history.filter(({ seat }) => seat === board.on_turn);
  const docked = own.slice(0, own.findLastIndex(({ kind }) => kind === "launch") + 1).slice(0, -1);
  return docked
    .slice(docked.findLastIndex(({ kind }) => kind === "launch") + 1)
    .flatMap(({ kind, space, size }) => (kind === "dock" ? [`dock ${space} ${size}`] : []))
    .filter((move) => legal.includes(move))
    .slice(0, board.docks_left);
}

/** The place, in a cluster's list of ships, of the one that was selected first. */
export function leadOf(history) {
  const last = (wanted) => history.findLast(({ kind }) => kind === wanted);
  return Math.max(0, last("join")?.ships.indexOf(last("select")?.space) ?? 0);
}

export function offersBySpace(props, held, cargo) {
  const offers = {};
  const all =
    props.board.phase === "dock"
      ? [...docking(props, cargo), ...launchings(props)]
      : commands(props, held);
  for (const offer of all) offers[offer.space] = [...(offers[offer.space] ?? []), offer];
  return offers;
}

function docking({ legal }, { size, boost }) {
  const verbs = new Map(legal.map(wordsOf).map(([verb, space]) => [space, verb]));
  verbs.delete(undefined);
  return [...verbs].map(([space, kind]) => {
    const boosted = boost && kind === "dock";
    return {
      space,
      kind,
      size,
      boosted,
      moves: [`${kind} ${space} ${size}${boosted ? " boost" : ""}`],
    };
  });
}

/** Once no more ships can dock, taking one up launches them. */
function launchings({ board, legal }) {
  if (board.docks_left || !legal.includes("launch")) return [];
  const refillable = movesOf(legal, "fill").map(([space]) => space);
  return Object.keys(board.ships)
    .filter((name) => board.ships[name].ready && !refillable.includes(name))
    .map(takingUp(["launch"]));
}

function commands(props, held) {
  const actor = held ?? props.board.selected;
  const orders = ordersFor(props, held).flatMap((moves) => {
    const [kind, space, amount, boost] = wordsOf(moves.at(-1));
    if (!space || space === actor || kind === "select" || kind === "shift") return [];
    return [{ space, kind, moves, amount: Number(amount), boosted: Boolean(boost) }];
  });
  const moves = gathering(props.board, held) ?? [];
  const gathers = orders
    .filter(
      ({ kind, space }) => kind === "join" && moves.length > 2 && moves.includes(`join ${space}`),
    )
    .map(({ space }) => ({ space, kind: "gather", moves }));
  return [...orders, ...gathers, ...routes(props), ...selections(props, actor)];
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
function selections({ board, legal }, actor) {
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
    ...others.filter((name) => legal.includes(`select ${name}`)).map(takingUp([])),
    ...(legal.includes("release") ? others.filter(waiting).map(takingUp(["release"])) : []),
  ];
}

/**
 * What a tap on each space would do. An offer has a `kind`, the `moves` that it plays, and perhaps
 * a ship that it then `holds`.
 *
 * `select` cannot be taken back except by undo, so a tapped ship is only held. It is selected by the
 * same gesture that gives it its first order.
 */

const wordsOf = (move) => move.split(" ");

/** The orders open to the selected or held ship, each as the moves that would give it. */
export function ordersFor({ board, legal }, held) {
  if (!held) return legal.map((move) => [move]);
  const steps = board.ships[held].reach.map((name) => `move ${name}`);
  return [...steps, ...board.orders[held]].map((move) => [`select ${held}`, move]);
}

/** The place, in a cluster's list of ships, of the one that was selected first. */
export function leadOf(history) {
  const last = (wanted) => history.findLast(({ kind }) => kind === wanted);
  return Math.max(0, last("join")?.ships.indexOf(last("select")?.space) ?? 0);
}

export function offersBySpace(props, held, cargo) {
  const offers = {};
  const all = props.board.phase === "dock" ? docking(props, cargo) : commands(props, held);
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

function commands(props, held) {
  const actor = held ?? props.board.selected;
  const orders = ordersFor(props, held).flatMap((moves) => {
    const [kind, space, amount, boost] = wordsOf(moves.at(-1));
    if (!space || space === actor || kind === "select" || kind === "shift") return [];
    return [{ space, kind, moves, amount: Number(amount), boosted: Boolean(boost) }];
  });
  return [...orders, ...routes(props), ...selections(props, actor)];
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

/** Taking up a ship, after finishing the one that has moved or halting the group. */
function selections({ board, legal }, actor) {
  const offer = (moves) => (space) => ({ space, kind: "select", moves, holds: space });
  const others = Object.keys(board.ships).filter((name) => name !== actor);
  if (board.phase === "shift" && legal.includes("halt"))
    return board.cluster.ships.map(offer(["halt"]));
  if (["moved", "fired"].includes(board.phase) && legal.includes("done"))
    return others.filter((name) => board.ships[name].ready).map(offer(["done"]));
  return others.filter((name) => legal.includes(`select ${name}`)).map(offer([]));
}

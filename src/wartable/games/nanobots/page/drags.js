/**
 * What a drag would do. Its `trail` names the spaces that it passed through, first to last.
 *
 *   from a dock, over others       docks a ship on each
 *   a ship to an empty space       moves it, or shifts the cluster that it has joined
 *   a ship to an enemy             shoots or detonates, moving first if it must
 *   a ship to a friend             empties it into the friend, moving first if it must
 *   a ship over touching friends   merges them all into the last
 *   the same, after Cluster        joins them, and shifts them if the drag goes on to an empty space
 */

import { mayHold, offerOf, ordersFor, selecting } from "./offers.js";

const isFriend = (board, name) => board.ships[name]?.seat === board.on_turn;

/** The friends that a trail passes through, before it first leaves them. */
export function friendsAlong(board, trail) {
  const gap = trail.findIndex((name) => !isFriend(board, name));
  return gap < 0 ? trail : trail.slice(0, gap);
}

export const isMerge = (board, trail) =>
  trail.length > 2 && friendsAlong(board, trail).length === trail.length;

/** The moves that shift a cluster so that one of its members lands on a space. */
export function routeOf(board, member, space) {
  const place = board.cluster?.ships.indexOf(member);
  const route = board.routes.find(({ ships }) => ships[place] === space);
  return route?.shifts.map((way) => `shift ${way}`);
}

/** The offers for dropping the first ship of a trail on its last space. If several, the player chooses. */
export function dropOffers(props, trail) {
  const { board } = props;
  const [ship, target] = [trail[0], trail.at(-1)];
  const route = routeOf(board, ship, target);
  if (route) return [{ space: target, kind: "shift", moves: route }];
  if (ship === target || (board.selected !== ship && !mayHold(props, ship))) return [];

  const direct = ordersFor(props, board.selected === ship ? null : ship)
    .map(offerOf)
    .filter(({ space, kind }) => space === target && kind !== "join");
  const fullest = direct
    .filter(({ kind }) => kind === "eject")
    .toSorted(byAmount)
    .slice(0, 1);
  const vantages = board.vantages[ship] ?? {};
  const sees = (space) => vantages[space]?.includes(target);
  const chosen = trail.findLast(sees);
  const vantage = chosen ?? Object.keys(vantages).find(sees);
  const moving = [
    vantage && [`move ${vantage}`, `shoot ${target}`],
    board.approaches[ship]?.[target],
  ]
    .filter(Boolean)
    .map((moves) => ({
      ...offerOf([...selecting(board, ship), ...moves]),
      via: moves[0].split(" ")[1],
    }));
  const offers = [...direct.filter(({ kind }) => kind !== "eject"), ...fullest, ...moving];
  return offers.filter((offer) => offer === offers.find(({ kind }) => kind === offer.kind));
}

const byAmount = (one, other) => other.amount - one.amount;

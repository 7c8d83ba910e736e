/**
 * Gestures of several steps. Each step is chosen from the position that the last one led to, so
 * the rules judge them all. A plan stops where it cannot go on, and gives whether it got through.
 *
 * `table` has the board's `play`, `latest` and `confirm`.
 */

import { dropOffers, friendsAlong, routeOf } from "./drags.js";
import { clustering, mayHold, selecting } from "./offers.js";

/** What may stand between a player and their next ship, the nearest to it first. */
const CLOSINGS = ["release", "done", "halt", "launch"];

/** Finish what is under way until the position is `ready`. Gives that position, or null. */
async function finishUntil(table, ready) {
  for (;;) {
    const now = await table.latest();
    if (ready(now)) return now;
    const closing = CLOSINGS.find((move) => now.legal.includes(move));
    if (!closing || !(await table.play(closing))) return null;
  }
}

/** The position in which a ship is selected or can be. Nothing is played for one that is spent. */
async function takeUp(table, name) {
  const { board } = await table.latest();
  const ship = board.ships[name];
  if (!ship || ship.finished || ship.covered) return null;
  return finishUntil(table, (now) => now.board.selected === name || mayHold(now, name));
}

export async function endTurn(table) {
  if (!(await table.confirm("end"))) return false;
  return (
    Boolean(await finishUntil(table, ({ legal }) => legal.includes("end"))) && table.play("end")
  );
}

/** Raise those of the `covers` that the rules still allow. */
export async function raiseCovers(table, covers) {
  for (const { raiser, order } of covers) {
    const now = await takeUp(table, raiser);
    if (!now?.board.orders[raiser]?.includes(order)) continue;
    if (!(await table.play(...selecting(now.board, raiser), order))) return false;
  }
  return true;
}

/** Empty each ship into the next, as far as there is room. */
export async function merge(table, ships) {
  for (const [place, ship] of ships.slice(0, -1).entries()) {
    const now = await takeUp(table, ship);
    const offers = now ? dropOffers(now, [ship, ships[place + 1]]) : [];
    const eject = offers.find(({ kind, via }) => kind === "eject" && !via);
    if (!eject || !(await table.play(...eject.moves))) return false;
  }
  return true;
}

/** Join the friends with which a trail starts, and bring the last of them to where it ends. */
export async function cluster(table, trail) {
  const now = await takeUp(table, trail[0]);
  const ships = now ? friendsAlong(now.board, trail) : [];
  if (ships.length < 2 || !(await table.play(...clustering(now.board, ships)))) return false;
  if (ships.length === trail.length) return true;
  const route = routeOf((await table.latest()).board, ships.at(-1), trail.at(-1));
  return Boolean(route) && table.play(...route);
}

/** Dock a ship on each of these spaces that can take one. `offersIn` gives a position's docks. */
export async function dockAlong(table, trail, offersIn) {
  for (const name of trail) {
    const offer = offersIn(await table.latest()).find(({ space }) => space === name);
    if (offer && !(await table.play(...offer.moves))) return false;
  }
  return true;
}

/** Dock a ship of this size on a space, or refill the one that is there. */
export async function loadSpace(table, space, { size, boost }) {
  let now = await table.latest();
  const own = now.board.ships[space]?.ready || now.board.docks.includes(space);
  if (own && now.legal.includes("keep") && (await table.play("keep"))) now = await table.latest();
  const wanted = [`dock ${space} ${size}${boost ? " boost" : ""}`, `fill ${space} ${size}`];
  const move = wanted.find((each) => now.legal.includes(each));
  return Boolean(move) && table.play(move);
}

/** The result of each game that this browser's player has finished. It never leaves the browser. */

import { StoredMap } from "../shell/stored.js";

export const results = new StoredMap("results");

/** The oldest first, each with the `id` of its match. */
export const allResults = () =>
  Object.entries(results.get())
    .map(([id, result]) => ({ ...result, id }))
    .filter(({ time }) => Number.isFinite(time))
    .sort((a, b) => a.time - b.time);

/**
 * Note a match, from its state or its summary, if it was played from its start to its end by one
 * person here. `mine` lists the seats that this browser holds.
 */
export function noteResult(match, mine) {
  const { id, game, preset, seats, winners, outcome, daily } = match;
  const whole = match.over && !match.start && !match.practice && outcome.ending !== "stopped";
  if (!whole || mine.length !== 1 || results.at(id)) return;
  const own = seats[mine[0] - 1];
  const rivals = new Set(seats.filter((s) => s !== own).map((s) => (s.stand_in ? null : s.bot)));
  const isDraw = !winners.length && seats.length > 1 && !own.resigned && !own.out;
  results.put(id, {
    game,
    preset,
    daily,
    time: match.updated ?? Math.floor(Date.now() / 1000),
    seat: own.seat,
    seats: seats.length,
    bot: rivals.size === 1 ? [...rivals][0] : null,
    result: winners.includes(own.seat) ? "won" : isDraw ? "drawn" : "lost",
    helped: own.hints > 0 || own.coached || own.stand_in,
  });
}

/** Keep the player's verdict from a finished analysis; null if their decisions were not judged. */
export function noteVerdict(id, { verdicts, margin }) {
  const result = results.at(id);
  const verdict = verdicts.find(({ seat }) => seat === result?.seat);
  if (result) results.put(id, { ...result, verdict: verdict ? { ...verdict, margin } : null });
}

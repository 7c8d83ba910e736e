/** A match to learn on. It is a real one at the table, but "Your games" never lists it. */

import { useEffect, useReducer, useState } from "../kit/preact.js";
import { Session } from "../match/session.js";
import { request } from "../shell/api.js";
import { useLoad } from "../shell/loading.js";
import { claim } from "../shell/saved-matches.js";

/** Start a match on these `settings`, and sit at `seat`, or else at the seat that is to move. */
export async function startPractice(game, settings, seat, onChange) {
  const seats = Array(game.variant.seats).fill("human");
  const { id, invites } = await request("/api/matches", {
    body: { ...settings, seats, practice: true },
  });
  const tokens = await Promise.all(invites.map((invite) => claim(id, invite)));
  const own = seat ?? (await request(`/api/matches/${id}`)).to_move;
  const session = new Session(id, game, [tokens[own - 1]], onChange);
  await session.rested();
  return { session, otherTokens: tokens.filter((_, index) => index !== own - 1) };
}

/**
 * The `practice` that `begin(onChange)` gives, begun afresh when `inputs` change. The old one stays
 * on show until the new one is ready, and is then closed.
 */
export function usePractice(begin, inputs) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [practice, setPractice] = useState(null);
  const { value, error } = useLoad(
    () => begin(redraw),
    inputs,
    (unwanted) => unwanted?.close(),
  );
  if (value !== undefined && value !== practice) setPractice(value);
  useEffect(() => () => practice?.close(), [practice]);
  return { practice: value ?? practice, fresh: Boolean(value), error };
}

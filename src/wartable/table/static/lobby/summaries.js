/** What the table says of this browser's matches, kept fresh, and which of them wait for you. */

import { trySync } from "../devices/player.js";
import { useEffect, useState } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { savedMatch, savedMatches, saveMatch } from "../shell/saved-matches.js";
import { useStored } from "../shell/stored.js";
import { onWake } from "../shell/waking.js";

const PER_REQUEST = 100;
/** For this long after its last move, a finished match is watched for a rematch. */
const REMATCH_SECONDS = 86_400;

export const isFinished = (match) => match.over || match.opened;

/** What a match wants of you, in words; null if nothing. */
export function callOf({ mine, seats, your_move, proposal, over }) {
  const own = mine.map((seat) => seats[seat - 1]);
  if (over) return null;
  if (own.some((seat) => !seat.arrived)) return "Rematch";
  if (your_move) return "Your move";
  const asked = own.some(
    ({ seat, new_link }) => new_link !== null || proposal?.waiting.includes(seat),
  );
  return asked ? "Your answer" : null;
}

/** A summary of each match, with `mine`, the seats held here, and `at`, the time that it came. */
async function summarise(ids) {
  const asked = ids.flatMap((id) => [
    { id },
    ...savedMatch(id).tokens.map((token) => ({ id, token })),
  ]);
  const merged = new Map();
  for (let first = 0; first < asked.length; first += PER_REQUEST) {
    const body = { matches: asked.slice(first, first + PER_REQUEST) };
    for (const match of (await request("/api/summaries", { body })).matches) {
      if (match.code) continue;
      const { mine = [], your_move = false } = merged.get(match.id) ?? {};
      merged.set(match.id, {
        ...match,
        mine: match.seat ? [...mine, match.seat] : mine,
        your_move: your_move || match.your_move,
        at: performance.now(),
      });
    }
  }
  return [...merged.values()];
}

/** Note that a match is finished, and list its rematch, in which the same tokens hold seats. */
function noteEnd(match) {
  const { id, rematch, mine } = match;
  import("../results/store.js").then(({ noteResult }) => noteResult(match, mine), console.warn);
  const { tokens, finished } = savedMatch(id);
  if (!finished) saveMatch(id, { finished: true });
  if (rematch && mine.length && !savedMatches.at(rematch)) saveMatch(rematch, { tokens });
}

const isSettled = (match) =>
  isFinished(match) && (match.rematch || Date.now() / 1000 - match.updated > REMATCH_SECONDS);

/** Whether another person plays in a match, and so may be kept waiting. */
export const hasCompany = ({ seats, mine }) =>
  seats.some(({ seat, bot }) => !bot && !mine.includes(seat));

/** First come those that wait for you: people before bots, then by the clock, then by the wait. */
function byUrgency(a, b) {
  const left = (match) => match.clock?.left ?? Number.MAX_SAFE_INTEGER;
  const rank = (match) => (callOf(match) ? 1 + hasCompany(match) : 0);
  if (rank(a) === 2 && rank(b) === 2) return left(a) - left(b) || a.updated - b.updated;
  return rank(b) - rank(a) || b.updated - a.updated;
}

/** The summaries of the saved matches that `wanted(id, saved)` picks; null until the first come. */
export function useSummaries(milliseconds, wanted = () => true) {
  const saved = useStored(savedMatches);
  const ids = Object.keys(saved).filter((id) => wanted(id, saved[id]));
  const [known] = useState(() => new Map());
  const [matches, setMatches] = useState(null);
  useEffect(() => {
    let busy = false;
    async function refresh() {
      if (busy) return;
      busy = true;
      const stale = ids.filter((id) => !known.has(id) || !isSettled(known.get(id)));
      const [fresh] = await Promise.all([summarise(stale).catch(() => []), trySync()]);
      for (const match of fresh) known.set(match.id, match);
      setMatches([...known.values()]);
      for (const match of fresh.filter(isFinished)) noteEnd(match);
      busy = false;
    }
    refresh();
    const timer = setInterval(refresh, milliseconds);
    const stopWatching = onWake(refresh);
    return () => {
      clearInterval(timer);
      stopWatching();
    };
  }, [[...ids].sort().join()]);
  return matches
    ?.filter(({ id }) => ids.includes(id))
    .map((match) => ({ ...match, removed: Boolean(saved[match.id].removed) }))
    .sort(byUrgency);
}

export const waitingAmong = (matches) =>
  matches?.filter((match) => !match.removed && callOf(match)) ?? [];

/** Plays out what a seat has missed, when its player opens a match or comes back to a slow one. */

import { useEffect, useLayoutEffect, useRef, useState } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { queryOf } from "../shell/routes.js";
import { tokensFor } from "../shell/saved-matches.js";
import { StoredMap } from "../shell/stored.js";
import { onWake } from "../shell/waking.js";

/** For each match, the last frame that was shown here while the page was in view. */
const watched = new StoredMap("watched");

/** The frames that this browser's one seat has missed. Several seats may not share their frames. */
export async function loadMissed(id) {
  const [token, another] = tokensFor(id);
  if (!token || another) return null;
  const path = `/api/matches/${id}/missed${queryOf(watched.at(id) ?? {})}`;
  const missed = await request(path, { token }).catch(() => null);
  return missed?.frames.length > 1 ? { ...missed, token } : null;
}

/** `opening` is what `loadMissed` gave before the session began. */
export function useMissedTurns(session, opening) {
  const { id, state, playback, viewer, shared } = session;
  const [missed, setMissed] = useState(opening);
  const asking = useRef(false);
  const isSlow = state.pace === "slow";

  // A layout effect, so that the present position is not seen before the way to it.
  useLayoutEffect(() => {
    const isBehind =
      missed?.rewinds === state.view.rewinds && playback.frame < missed.frames.at(-1).frame;
    if (!missed || isBehind) return;
    if (missed.token === viewer.token && !shared) playback.replay(missed);
    setMissed(null);
  });

  useEffect(() => {
    if (missed || asking.current || document.hidden || !state.seat || shared) return;
    watched.put(id, { frame: playback.frame, rewinds: state.view.rewinds });
  }, [playback.frame, state.view.rewinds, missed]);

  useEffect(() => {
    if (!isSlow) return;
    return onWake(async () => {
      if (asking.current || playback.waiting.length) return;
      asking.current = true;
      setMissed(await loadMissed(id));
      asking.current = false;
    });
  }, [playback, isSlow]);
}

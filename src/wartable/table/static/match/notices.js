/** Tells of what happens off the board, such as a time-out or an arrival, as it happens. */

import { announce } from "../kit/announce.js";
import { useEffect, useRef } from "../kit/preact.js";
import { toast } from "../shell/toast.js";
import { nameOf } from "./words.js";

/** These have a card of their own, or are plain from the board. */
const QUIET_KINDS = ["link_asked", "undone"];

export function useNotices(session) {
  const { game, state } = session;
  const before = useRef(state);
  useEffect(() => {
    const { seats, notices } = before.current;
    before.current = state;
    for (const [index, seat] of state.seats.entries()) {
      if (seat.claimed && !seats[index].claimed) announce(`${nameOf(seat)} has joined.`);
    }
    const known = notices.at(-1)?.id ?? 0;
    for (const { kind, seat, text } of state.notices.filter(({ id }) => id > known)) {
      const ownDeed = session.holds(seat) && kind !== "timeout";
      const tell = ownDeed || QUIET_KINDS.includes(kind) ? announce : toast;
      tell(game.named(text));
    }
  }, [state]);
}

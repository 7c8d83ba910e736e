/** What a player who waits for others needs: notices, a lit screen, and the next game. */

import { switchNoticesOn, whyNoNotices } from "../devices/notices.js";
import { device } from "../devices/player.js";
import { classes } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect } from "../kit/preact.js";
import { hasCompany, useSummaries, waitingAmong } from "../lobby/summaries.js";
import { useAwake } from "../shell/awake.js";
import { hasServer } from "../shell/edition.js";
import { ActionButton } from "../shell/fields.js";
import { links } from "../shell/routes.js";
import { useStored } from "../shell/stored.js";
import { toast } from "../shell/toast.js";

const POLL_MILLISECONDS = 15_000;
/** Someone who has touched the page this lately is taken to be looking at it. */
const ATTENTION_MILLISECONDS = 120_000;
const TOUCHES = ["pointerdown", "pointermove", "keydown"];

let touched = Date.now();
for (const type of TOUCHES) {
  addEventListener(type, () => {
    touched = Date.now();
  });
}

/** Tell the table when the player has seen something, so that no device is sent a notice of it. */
function useSeen({ state, connections, mover }) {
  const { notices } = useStored(device);
  // A bot's whole turn may come in one message, so the seat to move alone does not show a new turn.
  const news = [
    mover && state.view.frames,
    state.over,
    state.clock?.left === null,
    state.proposal?.id,
    state.notices.at(-1)?.id,
  ];
  useEffect(() => {
    if (!notices || !state.seat) return;
    const listening = new AbortController();
    const tell = () => {
      listening.abort();
      for (const connection of connections) connection.ask("seen").catch(() => {});
    };
    const isLooking = document.hasFocus() && Date.now() - touched < ATTENTION_MILLISECONDS;
    if (isLooking && !document.hidden) tell();
    for (const type of TOUCHES) addEventListener(type, tell, { signal: listening.signal });
    return () => listening.abort();
  }, [notices, ...news]);
}

/** Keep the screen on through the other people's turns of a live match, unless it has stalled. */
export function useAwakeWhileLive({ state, connections }) {
  const people = state.seats.filter(({ bot }) => !bot).length;
  const isWaiting =
    state.seat && state.pace === "live" && !state.over && people > connections.length;
  useAwake(Boolean(isWaiting), state.version);
}

function OfferNotices() {
  const { notices } = useStored(device);
  if (notices || !hasServer || whyNoNotices()) return null;
  const switchOn = () =>
    switchNoticesOn().then(() => toast("This device will tell you when it is your move."));
  return html`<${ActionButton} icon="bell" action=${switchOn}>Tell me when it is my move<//>`;
}

export function BetweenTurns({ session }) {
  const { id, state, mover, playback } = session;
  const isSlow = state.pace === "slow";
  const offersNext = Boolean(state.seat) && (isSlow || state.over);
  const others = (other, saved) =>
    offersNext && other !== id && !saved.finished && other !== state.rematch;
  const waiting = waitingAmong(useSummaries(POLL_MILLISECONDS, others)).filter(hasCompany);
  useSeen(session);
  if (!offersNext || mover || playback.waiting.length) return null;
  return [
    waiting.length > 0 &&
      html`<a class=${classes("button", !state.over && "primary")} href=${links.match(waiting[0].id)}>
        Next game (${waiting.length} waiting)<${Icon} name="next" />
      </a>`,
    isSlow && !state.over && html`<${OfferNotices} />`,
  ];
}

import { announce } from "../kit/announce.js";
import { classes } from "../kit/buttons.js";
import { html, useEffect, useReducer } from "../kit/preact.js";
import { sound } from "../shell/sound.js";
import { spellTime } from "./words.js";

const LOW_SECONDS = 10;

/** What remains of the seconds that were `left` at the moment `since`; null if they were. */
export function useCountdown(left, since) {
  const [, tick] = useReducer((ticks) => ticks + 1, 0);
  const running = left !== null;
  useEffect(() => {
    const timer = running && setInterval(tick, 250);
    return () => clearInterval(timer);
  }, [running]);
  return running ? Math.max(0, left - (performance.now() - since) / 1000) : null;
}

/** The time left for this turn, as the table gave it at the moment `since`. */
export function Clock({ clock, since, yours }) {
  const left = useCountdown(clock.left, since);
  const running = left !== null;
  const low = running && left < Math.min(LOW_SECONDS, clock.seconds / 3);
  useEffect(() => {
    if (!low || !yours) return;
    sound("alarm");
    announce(`${Math.ceil(left)} seconds left.`);
  }, [low]);
  return html`<span class=${classes("clock", running && "running", low && "low")} role="timer" aria-label="Time left for this turn">
    ${spellTime(left ?? clock.seconds)}
  </span>`;
}

import { announce } from "../kit/announce.js";
import { classes } from "../kit/buttons.js";
import { html, useEffect, useReducer } from "../kit/preact.js";
import { sound } from "../shell/sound.js";

const LOW_SECONDS = 10;

/** Such as "0:45", "3 h 20 min" or "2 d 5 h". */
export function spellTime(time) {
  const seconds = Math.ceil(time);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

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

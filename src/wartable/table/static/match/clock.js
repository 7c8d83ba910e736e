import { announce } from "../kit/announce.js";
import { classes } from "../kit/buttons.js";
import { html, useEffect, useReducer } from "../kit/preact.js";
import { sound } from "../shell/sound.js";

const LOW_SECONDS = 10;

function spell(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return hours
    ? `${hours} h ${minutes} min`
    : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The time left for this turn. The table said what was `left` at the moment `since`. */
export function Clock({ clock, since, yours }) {
  const [, tick] = useReducer((ticks) => ticks + 1, 0);
  const running = clock.left !== null;
  const left = running
    ? Math.max(0, clock.left - (performance.now() - since) / 1000)
    : clock.seconds;
  const low = running && left < Math.min(LOW_SECONDS, clock.seconds / 3);
  useEffect(() => {
    const timer = running && setInterval(tick, 250);
    return () => clearInterval(timer);
  }, [running]);
  useEffect(() => {
    if (!low || !yours) return;
    sound("alarm");
    announce(`${Math.ceil(left)} seconds left.`);
  }, [low]);
  return html`<span class=${classes("clock", running && "running", low && "low")} role="timer" aria-label="Time left for this turn">
    ${spell(Math.ceil(left))}
  </span>`;
}

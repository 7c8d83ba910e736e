/** What the table is waiting for, or how the game ended. */

import { announce } from "../kit/announce.js";
import { Button, classes } from "../kit/buttons.js";
import { Die } from "../kit/die.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useRef } from "../kit/preact.js";
import { Spinner } from "../shell/loading.js";
import { sound } from "../shell/sound.js";
import { Clock } from "./clock.js";
import { namesOf, verdict } from "./words.js";

const DICE_SHOWN = 6;
const SKIP_FROM = 3;

/** The latest run of dice, and any still to come of it, until two moves have passed without one. */
export function DiceTray({ history, frame }) {
  const run = [];
  let next = frame;
  for (const [index, event] of [...history.entries()].slice(-100).reverse()) {
    if (event.frame < next - (run.length ? 1 : 2) || run.length === DICE_SHOWN) break;
    if (event.kind !== "die") continue;
    run.unshift({ ...event, index });
    next = event.frame;
  }
  return html`<div class="dice-tray">
    ${run.map((die) => html`<${Die} key="${die.frame} ${die.index}" sides=${die.sides} face=${die.face} />`)}
  </div>`;
}

function awaited(sitting) {
  const { state, shared } = sitting;
  const name = namesOf(state.seats)[state.to_move - 1];
  const seat = state.seats[state.to_move - 1];
  if (state.to_move === "chance") {
    return state.legal.length
      ? { headline: "Your roll", tone: "yours" }
      : { headline: "Waiting for a roll" };
  }
  if (state.legal.length)
    return { headline: shared ? `${name} to move` : "Your move", tone: "yours" };
  if (!seat) return { headline: "Waiting for the table" };
  if (seat.bot)
    return { headline: `${seat.stand_in ? `A bot for ${name}` : name} is thinking`, busy: true };
  if (!seat.claimed) return { headline: `Waiting for someone to take ${seat.title}` };
  return { headline: `Waiting for ${name}${seat.present ? "" : ", who is away"}` };
}

/** `{headline, detail, tone, busy}` for a sitting. */
export function describe(sitting) {
  const { state, reel, shared, curtained } = sitting;
  if (sitting.offline) {
    const detail = "The table cannot be reached. Your game is safe, and will carry on by itself.";
    return { headline: "Reconnecting", detail, tone: "offline", busy: true };
  }
  if (curtained)
    return { headline: "The curtain is down", detail: "Nobody's secrets are on show." };
  if (reel.waiting.length || (state.over && !reel.resting)) {
    const detail = reel.shown.events.map(({ text }) => text).join(" ");
    return { headline: "Playing out", detail, tone: "playing" };
  }
  if (!state.over) return { ...awaited(sitting), detail: state.view.prompt };
  const you = shared ? null : state.seat;
  const won = you ? state.winners.includes(you) : state.winners.length > 0;
  const headline = verdict(state, you);
  const detail = state.outcome.text.replace(`${headline}: `, "");
  return {
    headline,
    detail: detail[0].toUpperCase() + detail.slice(1),
    tone: won ? "won" : "ended",
  };
}

/** Say each new state of affairs aloud, and chime when the turn comes round or the game ends. */
export function useHerald({ headline, detail, tone }) {
  const last = useRef(null);
  useEffect(() => {
    if (tone === "playing") return;
    const before = last.current;
    announce(before?.headline === headline ? detail : `${headline}. ${detail}`);
    last.current = { headline, tone };
    if (!before || before.tone === tone || before.tone === "offline") return;
    sound({ yours: "turn", won: "win", ended: "loss" }[tone]);
  }, [headline, detail, tone]);
}

export function Status({ sitting }) {
  const { state, reel, viewer, curtained } = sitting;
  const status = describe(sitting);
  const { headline, detail, tone, busy } = status;
  useHerald(status);
  return html`<div class=${classes("card status", tone)} style=${{ "--beat": `${reel.shown.duration}ms` }}>
    <div class="status-line">
      ${busy && html`<${Spinner} />`}
      ${tone === "won" && html`<${Icon} name="trophy" />`}
      <h2>${headline}</h2>
      ${
        !curtained &&
        reel.waiting.length >= SKIP_FROM &&
        html`<${Button} class="quiet small" hotkey="." onClick=${() => reel.skip()}>Skip<//>`
      }
      ${state.clock && !state.over && html`<${Clock} clock=${state.clock} since=${viewer.heardAt} yours=${Boolean(sitting.mover)} />`}
    </div>
    <p class="prompt">${detail}</p>
    ${!curtained && html`<${DiceTray} history=${reel.history} frame=${reel.frame} />`}
  </div>`;
}

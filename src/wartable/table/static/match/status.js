/** What the table is waiting for, or how the game ended. */

import { announce } from "../kit/announce.js";
import { Button, classes } from "../kit/buttons.js";
import { Die } from "../kit/die.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useRef } from "../kit/preact.js";
import { capitalised } from "../shell/api.js";
import { Spinner } from "../shell/loading.js";
import { sound } from "../shell/sound.js";
import { Clock } from "./clock.js";
import { namesOf, percent, textOf, verdict } from "./words.js";

const DICE_SHOWN = 2;
const SKIP_FROM = 3;

/** The latest dice, until two moves have passed without one. */
export function DiceTray({ playback: { history, frame, shown } }) {
  const recent = history.slice(-50).filter(({ kind }) => kind === "die");
  const run = recent.filter((die, index) => die.frame >= frame - 1 - (recent.length - index));
  const rolling = shown.events.some(({ kind }) => kind === "die");
  return html`<div class="dice-tray" style=${{ "--beat": `${rolling ? shown.duration : 0}ms` }}>
    ${run.slice(-DICE_SHOWN).map((die) => html`<${Die} key=${die} sides=${die.sides} face=${die.face} />`)}
  </div>`;
}

function awaited(session) {
  const { state, shared } = session;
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
  if (!seat.claimed && seat.arrived)
    return { headline: `Waiting for someone to take ${seat.title}` };
  if (!seat.arrived) return { headline: `Waiting for ${name} to join` };
  return { headline: `Waiting for ${name}${seat.present ? "" : ", who is away"}` };
}

/** `{headline, detail, tone, busy}` for a session. */
export function describe(session) {
  const { game, state, playback, shared, curtained } = session;
  if (session.offline) {
    const detail = "The table cannot be reached. Your game is safe, and will carry on by itself.";
    return { headline: "Reconnecting", detail, tone: "offline", busy: true };
  }
  if (curtained)
    return { headline: "The curtain is down", detail: "Nobody's secrets are on show." };
  if (playback.waiting.length || (state.over && !playback.resting)) {
    const detail = game.named(textOf(playback.shown.events));
    return { headline: "Playing out", detail, tone: "playing" };
  }
  if (!state.over) return { ...awaited(session), detail: game.named(state.view.prompt) };
  const you = shared ? null : state.seat;
  const won = you ? state.winners.includes(you) : state.winners.length > 0;
  const headline = verdict(state, you);
  const reason = state.outcome.text.replace(/^[^:]*: /, "");
  return { headline, detail: game.named(capitalised(reason)), tone: won ? "won" : "ended" };
}

/** Say each new state of affairs aloud, chime when the turn comes round, and show the end. */
export function useStatusAnnouncements({ headline, detail, tone }) {
  const last = useRef(null);
  useEffect(() => {
    if (tone === "playing") return;
    const before = last.current;
    announce(before?.headline === headline ? detail : `${headline}. ${detail}`);
    last.current = { headline, tone };
    if (!before || before.tone === tone || before.tone === "offline") return;
    sound({ yours: "turn", won: "win", ended: "loss" }[tone]);
    if (tone === "won" || tone === "ended") scrollTo(0, 0);
  }, [headline, detail, tone]);
}

export function Status({ session, coach, past }) {
  const { state, playback, viewer, curtained } = session;
  const status = describe(session);
  const { headline, detail, tone, busy } = status;
  const chance = coach.on && coach.deciding && coach.advice?.chance;
  useStatusAnnouncements(status);
  if (past.frame) {
    return html`<div class="card status">
      <div class="status-line">
        <h2>Looking back</h2>
        <${Button} primary class="small" hotkey="End" onClick=${past.leave}>${session.mover ? "Back to your move" : "Back to the game"}<//>
      </div>
      <p class="prompt">${session.game.named(textOf(past.frame.events)) || "The start."}</p>
    </div>`;
  }
  return html`<div class=${classes("card status", tone)}>
    <div class="status-line">
      ${busy && html`<${Spinner} />`}
      ${tone === "won" && html`<${Icon} name="trophy" />`}
      <h2>${headline}</h2>
      ${
        !curtained &&
        playback.waiting.length >= SKIP_FROM &&
        html`<${Button} class="quiet small" hotkey="." onClick=${() => playback.skip()}>Skip<//>`
      }
      ${!curtained && html`<${DiceTray} playback=${playback} />`}
      ${typeof chance === "number" && html`<span class="odds" aria-busy=${String(!coach.fresh)}>${coach.advice.rough && "roughly "}<strong>${percent(chance)}</strong> to win</span>`}
      ${state.clock && !state.over && html`<${Clock} clock=${state.clock} since=${viewer.receivedAt} yours=${Boolean(session.mover)} />`}
    </div>
    <p class="prompt">${detail}</p>
  </div>`;
}

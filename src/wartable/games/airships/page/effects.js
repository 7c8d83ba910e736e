/** What a frame shows happening: shots, the item die, and the wake of each ship's last turn. */

import { classes, Die, html } from "/static/kit.js";
import { eventOf, LIFT, Picture, placed, Sprite } from "./ships.js";

const LENGTHS = { fly: 420, pass: 260, item: 380, attack: 1000, out: 1900, die: 1400, roll: 0 };
const SOUNDS = { fly: "move", die: "die", gain: "gain", storm: "alarm", out: "blast", item: "tap" };
const HALF_TAG = 62;

export const pace = (events) => Math.max(0, ...events.map(({ kind }) => LENGTHS[kind] ?? 0));

export function sound({ kind, hit }) {
  if (kind === "attack") return hit ? "hit" : "shield";
  return SOUNDS[kind] ?? null;
}

/** A shot's path from one balloon to another, bowed as a thrown ball's would be. */
export function arc(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = `${from.x + dx / 2 + Math.abs(dy) * 0.2} ${from.y + dy / 2 - LIFT - Math.abs(dx) * 0.3}`;
  return `M${from.x} ${from.y - LIFT}Q${bend} ${to.x} ${to.y - LIFT}`;
}

/** The flight and the shot of each rival's latest turn, so that a glance catches up with them. */
export function Wakes({ history, events, duration, ships, seat, at }) {
  const past = history.slice(0, history.length - (duration ? events.length : 0));
  const own = past.findLastIndex((event) => event.seat === seat && event.kind !== "lose");
  const round = past.slice(own + 1).slice(-12);
  return ships.map(({ seat: rival, colour }) => {
    const turn = round.filter((event) => event.seat === rival).slice(-2);
    const flight = turn.findLast(({ kind }) => kind === "fly");
    const shot = eventOf(turn.slice(-1), "attack");
    const [from, to] = [at[flight?.from], at[flight?.to]];
    return html`<g class="airships-wake" stroke=${colour}>
      ${flight && html`<path d="M${from.x} ${from.y}L${to.x} ${to.y}" /><circle cx=${from.x} cy=${from.y} r="5" />`}
      ${shot && html`<path class="airships-spent" d=${arc(at[shot.from], at[shot.space])} />`}
    </g>`;
  });
}

export function Shot({ events, at, layout }) {
  const shot = eventOf(events, "attack");
  if (!shot) return null;
  const target = at[shot.space];
  const tag = {
    x: Math.min(Math.max(target.x, HALF_TAG), layout.width - HALF_TAG),
    y: target.y + (target.y < 90 ? 52 : -66),
  };
  const verdict = eventOf(events, "out") ? "Shot down!" : shot.hit ? "Hit!" : "Bounces off";
  return html`<g class=${classes("airships-shot", eventOf(events, "out") && "airships-fatal")}>
    <path class="airships-smoke" pathLength="1" d=${arc(at[shot.from], target)} />
    <circle class="airships-ball" r="7" style=${{ offsetPath: `path("${arc(at[shot.from], target)}")` }} />
    <g transform=${placed({ x: target.x, y: target.y - LIFT })}>
      <${Sprite} class="airships-impact" name=${shot.hit ? "blast" : "plating"} size=${shot.hit ? 110 : 64} />
    </g>
    <g transform=${placed(tag)} class=${classes("airships-tag", shot.hit && "airships-hit")}>
      <rect x=${-HALF_TAG} y="-20" width=${2 * HALF_TAG} height="40" rx="9" />
      <text y="-8">${verdict}</text>
      <text y="10">ATK ${shot.atk} · DFN ${shot.dfn}</text>
    </g>
  </g>`;
}

/** The viewer's own die and what it found: while it is rolled, and while it asks for a choice. */
export function Find({ board, history, events, duration }) {
  const choosing = board.step === "crew" || board.step === "lose";
  const index = history.findLastIndex(({ kind }) => kind === "die");
  if (index < 0 || !(choosing || eventOf(events, "die"))) return null;
  const [{ face, name, frame }, result] = history.slice(index);
  const rolling = duration > 0 && eventOf(events, "die");
  return html`<div key=${frame} aria-hidden="true"
    class=${classes("airships-find", rolling && "airships-rolling", rolling && !choosing && "airships-brief")}>
    <${Die} sides=${6} face=${face} />
    <${Picture} name=${name.toLowerCase()} />
    <p><strong>${name}</strong>${result?.text}</p>
  </div>`;
}

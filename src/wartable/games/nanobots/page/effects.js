/** Each event as motion and sound, and the traces that a turn leaves on the board. */

import { html, points } from "/static/kit.js";
import { Art, between, PITCH, placed, sideOf } from "./pieces.js";

const SOUNDS = {
  ...{ die: "die", dock: "tap", fill: "tap", join: "tap", move: "move", shift: "move" },
  ...{ eject: "gain", shoot: "shot", detonate: "blast", emp: "blast" },
  ...{ shield: "shield", megashield: "shield", points: "gain" },
};

export const sound = ({ kind }) => SOUNDS[kind] ?? null;

const Blast = ({ at, size }) =>
  html`<g transform=${placed(at)}><${Art} class="nanobots-blast" name="blast" size=${size * PITCH} /></g>`;

const Figure = ({ at, children }) =>
  html`<text class="nanobots-figure" x=${at.x} y=${at.y - 0.55 * PITCH}>${children}</text>`;

const wrecks = ({ destroyed }, at) =>
  destroyed.map(({ space }) => html`<${Blast} at=${at[space]} size=${2} />`);

const EFFECTS = {
  shoot: ({ from, to, removed, left, target }, at) => html`
    <path class="nanobots-beam" pathLength="1" d=${between(at[from], at[to], 20)} />
    <path class="nanobots-beam nanobots-beam-heart" pathLength="1" d=${between(at[from], at[to], 20)} />
    <${Blast} at=${at[to]} size=${left ? 1.2 : target === "core" ? 6 : 2} />
    <${Figure} at=${at[to]}>−${removed}<//>`,
  detonate: wrecks,
  points: ({ spaces }, at) => spaces.map((space) => html`<${Figure} at=${at[space]}>+1<//>`),
  emp: (event, at) => html`
    <g transform=${placed(at[event.space])}><circle class="nanobots-pulse" r=${1.6 * PITCH} /></g>
    ${wrecks(event, at)}`,
  shield: ({ from, space }, at) =>
    html`<path class="nanobots-beam" pathLength="1" d=${between(at[from], at[space])} />`,
  eject({ seat, from, to, amount }, at) {
    const way = { "--dx": `${at[from].x - at[to].x}px`, "--dy": `${at[from].y - at[to].y}px` };
    const bot = (_, place) => html`<${Art} class="nanobots-ejected" name="bot-${sideOf(seat)}"
      size="34" style=${{ ...way, "--place": place / amount }} />`;
    return html`<g transform=${placed(at[to])}>${Array.from({ length: amount }, bot)}</g>
      <${Figure} at=${at[to]}>+${amount}<//>`;
  },
};

export function Effects({ events, at }) {
  return events.map(
    (event) =>
      event.kind in EFFECTS &&
      html`<g class="nanobots-${sideOf(event.seat)}">${EFFECTS[event.kind](event, at)}</g>`,
  );
}

/** The events of the turn in progress, or of the last one until the next player has launched. */
function latestTurn(history) {
  return history.slice(history.findLastIndex(({ kind }) => kind === "launch") + 1);
}

export function Traces({ history, events, at }) {
  const line = (kind, names) =>
    html`<polyline class="nanobots-${kind}" points=${points(names.map((name) => [at[name].x, at[name].y]))} />`;
  const wreck = (name) =>
    html`<path class="nanobots-wreck" transform=${placed(at[name])} d="M-17-17l34 34m0-34l-34 34" />`;
  return latestTurn(history.slice(0, history.length - events.length)).map(
    ({
      kind,
      seat,
      path,
      from,
      to,
      left,
      destroyed = [],
    }) => html`<g class="nanobots-${sideOf(seat)}">
        ${kind === "move" && line("wake", path)}
        ${kind === "shift" && to.map((end, member) => line("wake", [from[member], end]))}
        ${kind === "shoot" && [line("scorch", [from, to]), !left && wreck(to)]}
        ${destroyed.map(({ space }) => wreck(space))}
      </g>`,
  );
}

/** Ships, motherships and covers, as they stand after a frame and as they change in it. */

import { html, useLayoutEffect, useRef } from "/static/kit.js";
import { legsOf } from "./timing.js";

export const PITCH = 100;
export const sideOf = (seat) => ["red", "blue"][seat - 1];
export const placed = ({ x, y }) => `translate(${x} ${y})`;

/** A symbol of art.svg, centred on the origin. */
export function Art({ name, size = PITCH, ...rest }) {
  return html`<use href="#nanobots-${name}" x=${-size / 2} y=${-size / 2} width=${size} height=${size} ...${rest} />`;
}

/** A ship or another symbol outside the board. */
export function Token({ name, boosted }) {
  return html`<svg class="nanobots-token" viewBox="-50 -50 100 100" aria-hidden="true">
    <${Art} name=${name} />${boosted && html`<${Art} name="booster" />`}
  </svg>`;
}

/** The symbols that make up the piece on each space. */
function looks(board) {
  const found = {};
  board.motherships.forEach(({ core, outers }, index) => {
    const side = sideOf(index + 1);
    found[core] = `core-${side}-${board.cores[index]}`;
    for (const name of outers) found[name] = `outer-${side}-${board.outers[name]}`;
  });
  for (const [name, { seat, size, boosted }] of Object.entries(board.ships))
    found[name] = `${sideOf(seat)}-${size}${boosted ? " booster" : ""}`;
  return found;
}

/** The path by which the events bring a ship to each space. One that travels twice has one path. */
function arrivals(events) {
  const paths = {};
  for (const legs of events.map(legsOf)) {
    const longer = legs.map((leg) => [...(paths[leg[0]]?.slice(0, -1) ?? []), ...leg]);
    for (const leg of legs) delete paths[leg[0]];
    for (const path of longer) paths[path.at(-1)] = path;
  }
  return paths;
}

/** The pieces of a board once those that travel have landed, and before anything else happens. */
function landed(found, paths) {
  const all = Object.values(paths);
  const stayed = Object.entries(found).filter(([name]) => !all.some((path) => path[0] === name));
  return Object.fromEntries([...stayed, ...all.map((path) => [path.at(-1), found[path[0]]])]);
}

export function Pieces({ board, previous, events, beat, flight, at }) {
  const now = looks(board);
  const paths = arrivals(events);
  const before = events.length ? landed(looks(previous), paths) : now;
  const changed = (name) => before[name] !== now[name];
  const piece = (name, more) => html`<${Piece} at=${at[name]} beat=${beat} duration=${flight}
    path=${paths[name]?.map((step) => at[step])} ...${more} />`;
  return html`<g>
    ${Object.entries(now).map(([name, look]) =>
      piece(name, {
        key: name,
        look,
        finished: board.ships[name]?.finished && board.phase !== "over",
        change: changed(name) ? "nanobots-coming" : null,
      }),
    )}
    ${Object.keys(before)
      .filter(changed)
      .map((name) =>
        piece(name, { key: `${name} ${beat}`, look: before[name], change: "nanobots-going" }),
      )}
  </g>`;
}

function Piece({ look, at, path, beat, duration, finished, change }) {
  const body = useRef();
  useLayoutEffect(() => {
    if (!path) return;
    const stops = path.map(({ x, y }) => ({ translate: `${x - at.x}px ${y - at.y}px` }));
    const easing = path.length > 2 ? "ease-in-out" : "linear";
    const flight = body.current.animate(stops, { duration, easing });
    return () => flight.cancel();
  }, [beat]);
  return html`<g transform=${placed(at)} data-piece=${look} data-on=${at.name}>
    <g key=${change && beat} ref=${body} class=${change}>
      <g class=${finished ? "nanobots-finished" : null}>
        ${look.split(" ").map((name) => html`<${Art} name=${name} />`)}
      </g>
      ${
        finished &&
        html`<g class="nanobots-tick" transform="translate(30 30)">
          <circle r="14" /><path d="M-7 0l5 5 9-10" />
        </g>`
      }
    </g>
  </g>`;
}

export function Covers({ board, previous, events, at }) {
  const same = (one) => (other) => one.raiser === other.raiser && one.seat === other.seat;
  const before = events.length ? previous.covers : board.covers;
  const draw = (change) => (cover) =>
    html`<${Cover} key=${cover.raiser + cover.seat} ...${cover} at=${at} change=${change(cover)} />`;
  return [
    ...board.covers.map(draw((cover) => (before.some(same(cover)) ? "" : "nanobots-coming"))),
    ...before.filter((cover) => !board.covers.some(same(cover))).map(draw(() => "nanobots-going")),
  ];
}

function Cover({ kind, seat, raiser, ships, at, change }) {
  const source = at[raiser];
  return html`<g class="nanobots-cover nanobots-${sideOf(seat)} ${change}">
    ${
      kind === "megashield"
        ? html`<circle class="nanobots-dome" cx=${source.x} cy=${source.y} r=${1.54 * PITCH} />`
        : ships.map((name) => html`<path class="nanobots-tether" d=${between(source, at[name])} />`)
    }
    ${ships.map((name) => html`<${Art} name="shield" size=${1.12 * PITCH} transform=${placed(at[name])} />`)}
  </g>`;
}

/** A path from one space to another that keeps clear of the pieces on both. */
export function between(from, to, clearance = 0.45 * PITCH) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (!length) return "";
  const [dx, dy] = [to.x - from.x, to.y - from.y].map((span) => (span / length) * clearance);
  return `M${from.x + dx} ${from.y + dy}L${to.x - dx} ${to.y - dy}`;
}

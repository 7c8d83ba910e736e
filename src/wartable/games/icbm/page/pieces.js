/** Cities, warheads and markers, as they stand after a frame and as they come and go in it. */

import { html } from "/static/kit.js";
import { flights } from "./flights.js";

export const PITCH = 100;
export const MARKER = 76;
const ABREAST = 3;
const LEAN_DEGREES = 24;

export const eventOf = (events, kind) => events.find((event) => event.kind === kind);

export const placed = ({ x, y }) => `translate(${x} ${y})`;

/** A symbol of art.svg, centred on a point. Its class may animate it about that point. */
export function Sprite({ name, at = { x: 0, y: 0 }, size, ...rest }) {
  return html`<g transform=${placed(at)}><g ...${rest}>
    <use href="#icbm-${name}" x=${-size / 2} y=${-size / 2} width=${size} height=${size} />
  </g></g>`;
}

function Count({ count, of, x, y }) {
  if (count < 2) return null;
  return html`<g class="icbm-count icbm-of-${of}" transform=${placed({ x, y })}>
    <circle r="15" /><text>${count}</text>
  </g>`;
}

export function Cities({ board, events, sites }) {
  return sites.map((site) => {
    const column = site.name[0];
    const piece = (name, state) =>
      html`<${Sprite} key=${name + column} name=${name} at=${site} size=${PITCH} class=${state} />`;
    if (board.cities.includes(column)) return piece("city", "icbm-built");
    if (events.some((event) => event.city && event.column === column))
      return [piece("ruin", "icbm-late"), piece("city", "icbm-doomed")];
    if (board.ruins.includes(column)) return piece("ruin");
    return board.phase === "build" && piece("city", "icbm-site");
  });
}

export function Markers({ board, previous, events, at }) {
  const returning = eventOf(events, "turn_end");
  return Object.entries((returning ? previous : board).markers).map(
    ([name, count]) => html`<g key=${name} class=${returning && "icbm-doomed"}>
      <${Sprite} key=${count} class="icbm-aimed" name="marker" at=${at[name]} size=${MARKER} />
      <${Count} count=${count} of="markers" x=${at[name].x + 33} y=${at[name].y + 33} />
    </g>`,
  );
}

/** How many warheads to draw in each space: also those that this frame is about to remove. */
function onShow(board, events) {
  const counts = { ...board.warheads };
  for (const { kind, space, warheads, destroyed } of events) {
    if (kind === "impact") counts[space] = (counts[space] ?? 0) + warheads;
    if (destroyed) counts[space] = (counts[space] ?? 0) + 1;
  }
  return counts;
}

export function Warheads({ board, previous, history, events, beat, at }) {
  const routes = flights(history.slice(0, history.length - events.length), events);
  const { parts } = eventOf(events, "turn_end") ? previous : board;
  return Object.entries(onShow(board, events)).map(([name, count]) => {
    const shown = Math.max(count, parts[name]?.reduce((sum, live) => sum + live, 0) ?? 0);
    const flown = (routes[name] ?? []).slice(-count);
    const paths = Array.from({ length: shown }, (_, n) => flown[Math.min(n, flown.length - 1)]);
    return html`<${Flight} key=${name} ...${{ name, count, paths, events, beat, at }} />`;
  });
}

/** The warheads in one space, or the parts of a MIRV, each with the trail that it has left. */
function Flight({ name, count, paths, events, beat, at }) {
  const here = (kind) => events.find((event) => event.kind === kind && event.space === name);
  const arriving = eventOf(events, "move")?.to === name;
  const launched = eventOf(events, "wave")?.spaces.includes(name);
  const abreast = Math.min(paths.length, ABREAST);
  const state = launched ? "icbm-launched" : here("impact") ? "icbm-doomed" : null;
  return html`<g key=${state && beat} class=${state}>
    ${paths.slice(-ABREAST).map((path = [name], place) => {
      const last = place === abreast - 1;
      const end = { x: at[name].x + (place - (abreast - 1) / 2) * 25, y: at[name].y };
      const passed = path.slice(0, -1).map((space) => at[space]);
      return html`<${Warhead} key=${last && arriving ? `arriving ${beat}` : place}
        passed=${passed} end=${end} size=${98 - 9 * abreast} arriving=${last && arriving}
        shot=${last && here("intercept")?.destroyed} />`;
    })}
    <${Count} count=${count} of="warheads" x=${at[name].x + 33} y=${at[name].y - 33} />
  </g>`;
}

function Warhead({ passed, end, size, arriving, shot }) {
  const from = passed.at(-1) ?? { x: end.x, y: end.y - PITCH };
  const lean = Math.round((from.x - end.x) / PITCH) * LEAN_DEGREES;
  const stops = [...(passed.length ? passed : [from]), end].slice(-4);
  const style = {
    "--dx": `${from.x - end.x}px`,
    "--dy": `${from.y - end.y}px`,
    "--lean": `${lean}deg`,
  };
  return html`<g class=${shot ? "icbm-shot-down" : arriving ? "icbm-arriving" : null}>
    ${stops.slice(1).map((stop, leg) => {
      const age = stops.length - 2 - leg;
      return html`<path class="icbm-trail icbm-age-${age}" pathLength="1"
        d="M${stops[leg].x} ${stops[leg].y}L${stop.x} ${stop.y}" />`;
    })}
    <${Sprite} class="icbm-warhead" name="warhead" at=${end} size=${size} style=${style} />
  </g>`;
}

/** The ships in the sky, and the marks that tell one from another without colour. */

import { classes, html } from "/static/kit.js";

export const COLOURS = ["#d9483b", "#3a7bd5", "#2f9e63", "#eab020"];
const TITLES = ["Red", "Blue", "Green", "Gold"];
const SIZE = 92;
/** How far above the middle of its space a balloon floats. */
export const LIFT = 15;

/** Each ship of a board with its seat, and the hull that it had before this frame. */
export const seatsOf = (board, previous, named) =>
  board.ships.map((ship, n) => {
    const was = (previous ?? board).ships[n].hull;
    return { ...ship, was, seat: n + 1, title: named(TITLES[n]), colour: COLOURS[n] };
  });

export const eventOf = (events, kind) => events.find((event) => event.kind === kind);

export const placed = ({ x, y }) => `translate(${x} ${y})`;

/** A symbol of art.svg, centred on a point of the picture. */
export function Sprite({ name, size, x = 0, y = 0, ...rest }) {
  return html`<use href="#airships-${name}" x=${x - size / 2} y=${y - size / 2}
    width=${size} height=${size} ...${rest} />`;
}

/** A symbol of art.svg, as HTML. */
export function Picture({ name, ...rest }) {
  return html`<svg viewBox="0 0 1 1" aria-hidden="true" ...${rest}
    class=${classes("airships-picture", rest.class)}>
    <use href="#airships-${name}" width="1" height="1" />
  </svg>`;
}

/** A seat's shape on a disc of its colour. */
export function Emblem({ ship, size, x = 0, y = 0 }) {
  return html`<circle class="airships-disc" cx=${x} cy=${y} r=${size / 2} fill=${ship.colour} />
    <${Sprite} name="emblem-${ship.seat}" size=${size * 0.66} x=${x} y=${y}
      color=${ship.seat === 4 ? "#2a2438" : "#fff"} />`;
}

/** A ring that empties as the hull runs down to 1, round the number that is left. */
export function Dial({ ship, full }) {
  const left = (ship.hull - 1) / (full - 1);
  return html`<g class="airships-dial">
    <circle r="19" />
    <circle r="15.5" />
    <circle r="15.5" pathLength="1" stroke=${ship.colour} style=${{ strokeDasharray: `${left} 1` }} />
    <text>${ship.hull}</text>
    ${ship.was > ship.hull && html`<g key=${ship.was} class="airships-was"><circle r="13" /><text>${ship.was}</text></g>`}
  </g>`;
}

/** Whether the ship's latest flight or shot went left. At first it looks into the board. */
function facesLeft(ship, history, at) {
  const sideways = (event) => event.from && at[event.from].x !== at[event.space].x;
  const last = history.findLast((event) => event.seat === ship.seat && sideways(event));
  return last ? at[last.space].x < at[last.from].x : ship.at?.[0] !== "a";
}

export function Ships(scene) {
  const { ships, events, duration, at } = scene;
  const fall = duration > 0 && eventOf(events, "out");
  return ships
    .map((ship) => ({ ship, space: at[fall?.seat === ship.seat ? fall.space : ship.at] }))
    .filter(({ space }) => space)
    .sort((a, b) => a.space.y - b.space.y)
    .map(({ ship, space }) => html`<${Ship} key=${ship.seat} ...${{ ship, space, scene }} />`);
}

function Ship({ ship, space, scene }) {
  const { board, events, history, beat, at, options, seat, winners, sighted } = scene;
  const own = (kind) => events.find((event) => event.kind === kind && event.seat === ship.seat);
  const shot = eventOf(events, "attack");
  const from = at[own("fly")?.from];
  const motion = [
    from && "flying",
    own("out") && "falling",
    own("attack") && "firing",
    shot?.target === ship.seat && shot.hit && "struck",
  ].find(Boolean);
  const way = from && { "--dx": `${from.x - space.x}px`, "--dy": `${from.y - space.y}px` };
  const toPlay = board.captain === ship.seat && board.step !== "over";
  return html`<g transform=${placed(space)} data-ship=${ship.seat}>
    <g key=${motion && beat} class=${motion && `airships-${motion}`} style=${way}>
      <ellipse class=${classes("airships-shadow", toPlay && "airships-to-play")} cy="15" rx="36" ry="10" />
      <g transform=${facesLeft(ship, history, at) ? "scale(-1 1)" : undefined}>
        <${Sprite} class="airships-balloon" name="ship-${ship.seat}" size=${SIZE} y=${8 - LIFT}
          color=${ship.colour} style=${{ "--seat": ship.seat }} />
      </g>
      ${sighted.includes(ship.seat) && html`<${Sprite} name="sight" size="84" y=${4 - LIFT} />`}
      <g transform="translate(38 12) scale(0.74)"><${Dial} ship=${ship} full=${options.hull} /></g>
      ${
        ship.seat === seat &&
        html`<g class="airships-you" transform="translate(-38 17)">
          <rect x="-18" y="-8" width="36" height="16" rx="8" /><text>YOU</text>
        </g>`
      }
      ${["storm", "shop"]
        .filter((mark) => ship.cargo?.[mark])
        .map((mark, n) => html`<${Sprite} name=${mark} size="26" x=${42 - 25 * n} y=${-34} />`)}
      ${winners.includes(ship.seat) && html`<${Sprite} name="trophy" size="40" x=${-44} y=${-26} />`}
      ${own("item") && !ship.cargo && html`<${Bubble} key=${beat}>+ ?<//>`}
      ${own("pass") && html`<${Bubble} key=${beat}>pass<//>`}
    </g>
  </g>`;
}

function Bubble({ children }) {
  return html`<g transform="translate(0 -50)"><g class="airships-bubble">
    <path d="M-16-12h32a12 12 0 010 24H6l-6 7-6-7h-10a12 12 0 010-24z" /><text>${children}</text>
  </g></g>`;
}

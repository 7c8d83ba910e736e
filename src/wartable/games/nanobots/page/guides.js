/** What could happen next: reach, lines of sight, and a sign on each space that can be tapped. */

import { html, points } from "/static/kit.js";
import { Art, between, placed, sideOf } from "./pieces.js";

const Hex = ({ space, ...rest }) => html`<polygon points=${points(space.outline)} ...${rest} />`;

/** The ship whose reach and sight are shown: the one in hand, or else the one pointed at. */
function subject(board, { actor, regarded, offers }) {
  const idle = !actor || !(regarded in offers);
  return idle && regarded in board.ships ? regarded : actor;
}

export function GuidesBelow({ board, at, selection, events }) {
  const name = subject(board, selection);
  const travelling = events.some(({ kind }) => kind === "move" || kind === "shift");
  const { trail = [], token } = selection.drag ?? {};
  const ship = !travelling && board.ships[name];
  const routes = Object.keys(selection.offers).filter(
    (space) => selection.offers[space][0].kind === "shift",
  );
  const ready = Object.keys(selection.offers).filter((space) => selection.offers[space][0].holds);
  const sighted = ship ? ship.sight : [];
  return html`<g class="nanobots-${sideOf(ship ? ship.seat : board.on_turn)}">
    ${[...(ship ? ship.reach : []), ...routes].map((space) => html`<${Hex} class="nanobots-reach" space=${at[space]} />`)}
    ${!selection.actor && ready.map((space) => html`<${Hex} class="nanobots-ready" space=${at[space]} />`)}
    ${board.cluster?.ships.map((space) => html`<${Hex} class="nanobots-member" space=${at[space]} />`)}
    ${selection.actor && html`<${Hex} class="nanobots-held" space=${at[selection.actor]} />`}
    ${!token && html`<polyline class="nanobots-trail" points=${points(trail.map((space) => [at[space].x, at[space].y]))} />`}
    ${sighted.map((end) => html`<path class="nanobots-sight" d=${between(at[name], at[end], 0)} />`)}
  </g>`;
}

const CROSSHAIR = "M0-22a22 22 0 1 0 .01 0M0-33v18M0 33v-18M-33 0h18M33 0h-18";
const SIGNS = {
  dock: html`<path class="nanobots-plus" d="M-17 0h34M0-17v34" />`,
  move: html`<circle class="nanobots-dot" r="13" />`,
  vantage: html`<path class="nanobots-vantage" d=${CROSSHAIR} transform="scale(0.68)" />`,
  shoot: html`<path class="nanobots-target" d=${CROSSHAIR} transform="scale(1.9)" />`,
  friend: html`<circle class="nanobots-friend" r="52" />`,
};
const SIGN_OF = {
  shift: "move",
  detonate: "shoot",
  join: "friend",
  eject: "friend",
  shield: "friend",
  cover: "friend",
};

export function GuidesAbove({ board, at, selection }) {
  const { offers, actor, regarded } = selection;
  const vantages = board.vantages[actor] ?? {};
  const [offer] = offers[regarded] ?? [];
  return html`<g class="nanobots-${sideOf(board.on_turn)}">
    ${Object.entries(offers).map(([name, [{ kind }]]) => {
      const sign = SIGNS[kind === "move" && name in vantages ? "vantage" : (SIGN_OF[kind] ?? kind)];
      return sign && html`<g key=${name} transform=${placed(at[name])}>${sign}</g>`;
    })}
    ${offer && html`<${Ghosts} board=${board} at=${at} offer=${offer} actor=${actor} />`}
    ${
      offer &&
      (offer.kind === "shoot" ? [regarded] : (vantages[regarded] ?? [])).map(
        (target) => html`<path class="nanobots-aim"
          d=${between(at[offer.kind === "shoot" ? actor : regarded], at[target])} />`,
      )
    }
  </g>`;
}

/** The ships as they would stand after an offer. */
function Ghosts({ board, at, offer, actor }) {
  const sized = (origin) => board.ships[origin].size;
  const ghosts = {
    dock: () => [[offer.space, offer.size]],
    move: () => [[offer.space, sized(actor)]],
    shift: () => offer.ships.map((name, member) => [name, sized(board.cluster.ships[member])]),
  }[offer.kind]?.();
  return ghosts?.map(
    ([name, size]) => html`<${Art} class="nanobots-ghost" name="${sideOf(board.on_turn)}-${size}"
      transform=${placed(at[name])} />`,
  );
}

/** Kamikaze Nanobots at the table. `view.py` lists the keys of a board, and `story.py` the events. */

import { html, Spaces, Surface, useMemo } from "/static/kit.js";
import { Score, ScoringSpaces } from "./page/centre.js";
import { Controls } from "./page/controls.js";
import { Effects, Traces } from "./page/effects.js";
import { EmptyBoard } from "./page/empty-board.js";
import { Fleets } from "./page/fleets.js";
import { GuidesAbove, GuidesBelow } from "./page/guides.js";
import { Menu } from "./page/menu.js";
import { Covers, PITCH, Pieces } from "./page/pieces.js";
import { useSelection } from "./page/selection.js";
import { travelShare } from "./page/timing.js";
import { describe } from "./page/words.js";

export { sound } from "./page/effects.js";
export { pace, together } from "./page/timing.js";
export { phrase } from "./page/words.js";

export const seatColours = [
  "var(--light, #c21f33) var(--dark, #ff7b86)",
  "var(--light, #1a56c4) var(--dark, #7db4ff)",
];

/** How many spaces fit across a phone to dock and to move, and across any screen at the closest. */
const ACROSS = { docking: 8, moving: 10, closest: 5 };

/** How many spaces would fit across a square that holds the whole board. */
const spanOf = ({ width, height }) => Math.max(width, height) / PITCH;

/** Where a phone looks: at the docks, at the ship in hand, and otherwise at the whole board. */
function homeOf({ board, layout, seat, previous }, selection, at) {
  const closeOn = (name, across) => ({ ...at[name], scale: spanOf(layout) / across });
  const mine = seat === board.on_turn;
  if (selection.drag) return null;
  if (mine && selection.actor) return closeOn(selection.actor, ACROSS.moving);
  if (mine && previous && (board.docks_left || board.docks.length))
    return closeOn(board.motherships[seat - 1].core, ACROSS.docking);
  return mine && ["dock", "command"].includes(board.phase) ? null : { x: 0, y: 0, scale: 1 };
}

/** The spaces to keep in view, the most important first. */
function spacesOfNote({ marks, events }, { actor, offers, drag }) {
  if (drag) return drag.token ? [] : drag.trail.slice(-1);
  const hinted = marks.filter(({ kind }) => kind === "hint").map(({ space }) => space);
  const targets = Object.keys(offers).filter((name) => offers[name][0].kind === "shoot");
  const acted = events
    .filter(({ kind }) => kind !== "dock")
    .flatMap(({ space, from }) => [space, from]);
  return [...hinted.toReversed(), actor, ...targets, ...acted];
}

export function Board(props) {
  const { board, layout, marks, history, previous, beat, duration } = props;
  const at = useMemo(() => Object.fromEntries(layout.spaces.map((s) => [s.name, s])), [layout]);
  const selection = useSelection(props);
  const events = duration ? props.events : [];
  const flight = duration * travelShare(events);
  const scene = { board, previous, history, events, beat, flight, at, selection };
  const timing = { "--wait": `${flight}ms`, "--beat": `${duration - flight}ms` };

  return html`
    <${Score} board=${board} layout=${layout} game=${props.game} />
    <div class="nanobots-board">
      <${Fleets} game=${props.game} board=${board} options=${props.options} />
      <${Surface} class="nanobots-surface" label="The board" width=${layout.width}
        height=${layout.height} zoom=${Math.max(1, spanOf(layout) / ACROSS.closest)}
        home=${homeOf(props, selection, at)} follow=${spacesOfNote(props, selection).map((name) => at[name])}>
        <g class="nanobots-scene" aria-hidden="true" style=${timing}>
          <${EmptyBoard} layout=${layout} />
          <${ScoringSpaces} layout=${layout} at=${at} />
          <${GuidesBelow} ...${scene} />
          <${Traces} ...${scene} />
          <${Pieces} ...${scene} />
          <${Covers} ...${scene} />
          <${GuidesAbove} ...${scene} />
          <${Effects} key=${beat} ...${scene} />
        </g>
        <${Spaces} spaces=${layout.spaces} marks=${marks}
          describe=${(space) => describe(board, space, selection.offers[space.name]) + (layout.marked.includes(space.name) ? ". It scores" : "")}
          active=${({ name }) => name in selection.offers}
          onPick=${({ name }, press) => selection.pick(name, press)}
          draggable=${({ name }) => selection.draggable(name)}
          onDrag=${selection.dragOver}
          onDrop=${selection.drop}
          onPoint=${(space) => selection.point(space?.name)}
          onCancel=${selection.putDown} />
      <//>
      ${selection.asked && html`<${Menu} key=${selection.asked.space} board=${board} selection=${selection} />`}
    </div>
    <${Controls} ...${props} at=${at} selection=${selection} />`;
}

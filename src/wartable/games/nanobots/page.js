/** Kamikaze Nanobots at the table. `view.py` lists the keys of a board, and `story.py` the events. */

import { html, Spaces, Surface, useMemo } from "/static/kit.js";
import { Controls } from "./page/controls.js";
import { Effects, Traces } from "./page/effects.js";
import { EmptyBoard } from "./page/empty-board.js";
import { Fleets } from "./page/fleets.js";
import { GuidesAbove, GuidesBelow } from "./page/guides.js";
import { Menu } from "./page/menu.js";
import { Covers, PITCH, Pieces } from "./page/pieces.js";
import { useSelection } from "./page/selection.js";
import { describe, Readout } from "./page/words.js";

export { pace, sound } from "./page/effects.js";
export { phrase } from "./page/words.js";

export const seatColours = ["light-dark(#c21f33, #ff7b86)", "light-dark(#1a56c4, #7db4ff)"];

/** How many spaces fit across a phone to dock and to move, and across any screen at the closest. */
const ACROSS = { docking: 8, moving: 10, closest: 5 };

/** Where a phone looks: at the docks, at the ship in hand, and otherwise at the whole board. */
function homeOf({ board, layout, seat, previous }, selection, at) {
  const closeOn = (name, across) => ({ ...at[name], scale: layout.width / PITCH / across });
  const mine = seat === board.on_turn;
  if (mine && previous && board.docks_left)
    return closeOn(board.motherships[seat - 1].core, ACROSS.docking);
  if (mine && selection.actor) return closeOn(selection.actor, ACROSS.moving);
  return mine && ["dock", "command"].includes(board.phase) ? null : { x: 0, y: 0, scale: 1 };
}

/** The spaces to keep in view, the most important first. */
function spacesOfNote({ marks, events }, { actor, offers }) {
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
  const scene = { board, previous, history, events, beat, duration, at, selection };

  return html`
    <div class="nanobots-board">
      <${Fleets} game=${props.game} board=${board} options=${props.options} />
      <${Surface} class="nanobots-surface" label="The board" width=${layout.width}
        height=${layout.height} zoom=${layout.width / PITCH / ACROSS.closest}
        home=${homeOf(props, selection, at)} follow=${spacesOfNote(props, selection).map((name) => at[name])}>
        <g class="nanobots-scene" aria-hidden="true">
          <${EmptyBoard} layout=${layout} />
          <${GuidesBelow} ...${scene} />
          <${Traces} ...${scene} />
          <${Pieces} ...${scene} />
          <${Covers} ...${scene} />
          <${GuidesAbove} ...${scene} />
          <${Effects} key=${beat} ...${scene} />
        </g>
        <${Spaces} spaces=${layout.spaces} marks=${marks}
          describe=${(space) => describe(board, space, selection.offers[space.name])}
          active=${({ name }) => name in selection.offers}
          onPick=${({ name }) => selection.pick(name)}
          onPoint=${(space) => selection.point(space?.name)}
          onCancel=${selection.drop} />
      <//>
      ${selection.asked && html`<${Menu} key=${selection.asked} board=${board} selection=${selection} />`}
    </div>
    <${Readout} board=${board} selection=${selection} at=${at} />
    <${Controls} ...${props} selection=${selection} />`;
}

/** Kamikaze Nanobots at the table. `view.py` lists the keys of a board, and `story.py` the events. */

import { html, Spaces, Surface, useMemo } from "/static/kit.js";
import { Controls } from "./page/controls.js";
import { Effects, Traces } from "./page/effects.js";
import { Field } from "./page/field.js";
import { Fleets } from "./page/fleets.js";
import { GuidesAbove, GuidesBelow } from "./page/guides.js";
import { useHand } from "./page/hand.js";
import { Menu } from "./page/menu.js";
import { Covers, PITCH, Pieces } from "./page/pieces.js";
import { describe, Readout } from "./page/words.js";

export { pace, sound } from "./page/effects.js";

export const seatColours = ["light-dark(#c21f33, #ff7b86)", "light-dark(#1a56c4, #7db4ff)"];

/** How many spaces fit across a phone at first, and across any screen when fully zoomed in. */
const ACROSS = { phone: 10, closest: 5 };

export function Board(props) {
  const { board, layout, marks, history, previous, beat, duration, seat } = props;
  const at = useMemo(() => Object.fromEntries(layout.spaces.map((s) => [s.name, s])), [layout]);
  const hand = useHand(props);
  const events = duration ? props.events : [];
  const scene = { board, previous, history, events, beat, duration, at, hand };
  const across = layout.width / PITCH;
  const home = at[board.motherships[Math.max(seat, 1) - 1].core];
  const action = props.events.findLast((event) => event.space)?.space;
  const turnsTo = props.events.some(({ kind }) => kind === "steady" || kind === "launch");
  const focus = action ?? (turnsTo && board.phase === "dock" ? home.name : null);

  return html`
    <div class="nanobots-table">
      <${Fleets} board=${board} options=${props.options} />
      <${Surface} class="nanobots-surface" label="The board" width=${layout.width}
        height=${layout.height} zoom=${across / ACROSS.closest} follow=${at[focus]}
        home=${{ x: home.x, y: home.y, scale: across / ACROSS.phone }}>
        <g class="nanobots-scene" aria-hidden="true">
          <${Field} layout=${layout} />
          <${GuidesBelow} ...${scene} />
          <${Traces} ...${scene} />
          <${Pieces} ...${scene} />
          <${Covers} ...${scene} />
          <${GuidesAbove} ...${scene} />
          <${Effects} key=${beat} ...${scene} />
        </g>
        <${Spaces} spaces=${layout.spaces} marks=${marks}
          describe=${(space) => describe(board, space, hand.offers[space.name])}
          active=${({ name }) => name in hand.offers}
          onPick=${({ name }) => hand.pick(name)}
          onPoint=${(space) => hand.point(space?.name)}
          onCancel=${hand.drop} />
      <//>
      ${hand.asked && html`<${Menu} key=${hand.asked} board=${board} hand=${hand} />`}
    </div>
    <${Readout} board=${board} hand=${hand} at=${at} />
    <${Controls} ...${props} hand=${hand} />`;
}

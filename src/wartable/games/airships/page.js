/** Airships at the table. `board.py` lists the keys of a board, and `story.py` the events. */

import { announce, html, Spaces, Surface, useEffect, useMemo, useState } from "/static/kit.js";
import { Controls, Courses, Preview, phrase } from "./page/controls.js";
import { Find, pace, Shot, sound, Wakes } from "./page/effects.js";
import { Fleet } from "./page/fleet.js";
import { COLOURS, Ships, seatsOf } from "./page/ships.js";
import { Sky } from "./page/sky.js";
import { describe, whyNot } from "./page/words.js";

export { COLOURS as seatColours, pace, phrase, sound };

/** A small sky gets air round it, so that its ships are not drawn huge. */
const LEAST = { width: 470, height: 330 };
/** The widest sky whose spaces are big enough for a thumb. */
const WIDEST_UNZOOMED = 620;

export function Board(props) {
  const { board, layout, legal, marks, play, seat, beat, options } = props;
  const at = useMemo(() => Object.fromEntries(layout.spaces.map((s) => [s.name, s])), [layout]);
  const [pointed, point] = useState(null);
  const [note, setNote] = useState(null);
  useEffect(() => setNote(null), [beat]);

  const ships = seatsOf(board, props.previous, props.game.named);
  const own = at[ships[seat - 1]?.at];
  const course = pointed && legal.includes(`fly ${pointed.name}`) ? pointed : null;
  const acting = legal.length > 0 && board.step === "act";
  const sighted = (acting && board.reach[(course ?? own)?.name]) || [];
  const scene = { ...props, at, ships, own, course, sighted };

  function moveAt({ name }) {
    const target = ships.find((ship) => ship.at === name);
    const move = target ? `attack ${target.seat}` : `fly ${name}`;
    return legal.includes(move) ? move : null;
  }

  function pick(space) {
    if (moveAt(space)) return play(moveAt(space));
    const reason = whyNot(scene, space);
    setNote(reason);
    if (reason) announce(reason);
  }

  const width = Math.max(layout.width, LEAST.width);
  const height = Math.max(layout.height, LEAST.height);
  const zoom = Math.max(width, height * 0.75) / WIDEST_UNZOOMED;
  const action = at[props.events.at(-1)?.space];
  return html`<div class="stage-row airships-row">
      <div class="airships-air">
        <${Surface} class="airships-surface" label="The sky" width=${width} height=${height}
          x=${(layout.width - width) / 2} y=${(layout.height - height) / 2}
          zoom=${zoom > 1 ? zoom * 2 : 1} follow=${legal.length ? own : action}
          home=${zoom > 1 && own ? { x: own.x, y: own.y, scale: zoom } : undefined}>
          <g class="airships-scene" aria-hidden="true">
            <${Sky} layout=${layout} size=${options.size} covered=${board.covered} />
            <${Wakes} ...${scene} />
            <${Ships} ...${scene} />
            <${Courses} ...${scene} />
            ${course && html`<${Preview} ...${scene} />`}
            <${Shot} key=${beat} ...${scene} />
          </g>
          <${Spaces} spaces=${layout.spaces} marks=${marks} active=${moveAt} onPoint=${point}
            describe=${(space) => describe(scene, space)} onPick=${pick}
            onCancel=${() => setNote(null)} />
        <//>
        <${Find} ...${scene} />
        ${note && html`<p class="airships-note">${note}</p>`}
      </div>
      <${Fleet} ...${scene} />
    </div>
    <${Controls} ...${scene} />`;
}

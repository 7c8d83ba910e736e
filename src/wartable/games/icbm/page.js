/** ICBM Attack at the table. `view.py` lists the keys of a board, and `story.py` the events. */

import {
  Actions,
  html,
  MoveButton,
  movesOf,
  Spaces,
  Surface,
  useMemo,
  useState,
} from "/static/kit.js";
import { Effects, LastShots, openingShare, pace } from "./page/effects.js";
import { AwaitedDie, Forecast } from "./page/forecast.js";
import { Cities, MARKER, Markers, PITCH, Sprite, Warheads } from "./page/pieces.js";
import { Sky } from "./page/sky.js";
import { describe, Magazine, Status, Wasted } from "./page/status.js";

export { pace };

/** The layout leaves room above the sky for a caption, which the page has elsewhere. */
const CAPTION = 40;
const SOUNDS = { city: "tap", aim: "tap", fire: "shot", move: "move", wave: "alarm" };

export const phrase = ([verb, where]) =>
  ({ aim: `Aim at ${where}`, city: `Build on ${where}` })[verb];

export function sound(event) {
  if (event.kind === "intercept") return event.hit ? "hit" : "miss";
  if (event.kind === "impact") return event.city ? "blast" : "miss";
  if (event.kind === "mirv") return event.parts > 1 ? "alarm" : null;
  return SOUNDS[event.kind] ?? null;
}

export function Board(props) {
  const { board, layout, legal, play, history, beat, duration, previous, options } = props;
  const at = useMemo(() => Object.fromEntries(layout.spaces.map((s) => [s.name, s])), [layout]);
  const [pointed, point] = useState(null);
  const events = duration ? props.events : [];
  const scene = { board, previous, history, events, beat, at };

  function moveAt({ name, kind }) {
    const moves = [`aim ${name}`, kind === "ground" && `city ${name[0]}`];
    return moves.find((move) => legal.includes(move));
  }

  /** A marker that cannot be placed is tried all the same, so that the table says why. */
  function pick(space) {
    const move = moveAt(space) ?? (legal.includes("fire") && `aim ${space.name}`);
    if (move) play(move);
  }

  const [site] = movesOf(props.suggested.slice(0, 1), "city");
  const marks = [...props.marks, ...(site ? [{ space: site[0] + board.rows, kind: "hint" }] : [])];
  const proposed = pointed && moveAt(pointed)?.split(" ")[0];
  const ghost = { aim: "marker", city: "city" }[proposed];
  return html`
    <div class="icbm-heading">
      <${Status} board=${board} />
      <${Wasted} board=${board} legal=${legal} />
    </div>
    <${Surface} class="icbm-surface" label="The night sky"
      y=${CAPTION} width=${layout.width} height=${layout.height - CAPTION}>
      <g class="icbm-scene" aria-hidden="true" style=${{ "--opening": openingShare(events) }}>
        <${Sky} layout=${layout} />
        <${Forecast} ...${scene} pointed=${pointed?.name} />
        <${Cities} ...${scene} sites=${layout.spaces.filter((s) => s.kind === "ground")} />
        <${Warheads} ...${scene} />
        <${Markers} ...${scene} />
        ${ghost && html`<${Sprite} class="icbm-ghost" name=${ghost} at=${pointed} size=${ghost === "city" ? PITCH : MARKER} />`}
        <${LastShots} ...${scene} />
        ${props.toMove === "chance" && html`<${AwaitedDie} ...${scene} />`}
        <${Effects} key=${beat} ...${scene} layout=${layout} />
      </g>
      <${Spaces} spaces=${layout.spaces} marks=${marks} active=${moveAt} onPoint=${point}
        describe=${(space) => describe(board, space)} onPick=${pick} />
    <//>
    <${Actions}>
      ${
        !props.over &&
        html`<${Magazine} left=${board.markers_left} all=${options.markers} />
          <${MoveButton} class="icbm-fire" move="fire" hotkey="f" legal=${legal} play=${play} primary>
            Fire
          <//>`
      }
    <//>`;
}

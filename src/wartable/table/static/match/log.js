/** The events of a game, in words. */

import { Button, classes, IconButton } from "../kit/buttons.js";
import { Die } from "../kit/die.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../kit/preact.js";
import { SpeedControl } from "../shell/header.js";
import { reported } from "../shell/toast.js";
import { namesOf } from "./words.js";

const PAGE = 120;

/** The events of each of the last `count` frames, as `[frame, events]`. */
function lastFrames(history, count) {
  const frames = new Map();
  for (let index = history.length - 1; index >= 0; index--) {
    const event = history[index];
    if (!frames.has(event.frame) && frames.size === count) break;
    frames.set(event.frame, [event, ...(frames.get(event.frame) ?? [])]);
  }
  return [...frames].reverse();
}

/** One frame's events. A die stands as its picture where other words tell what it did. */
export function FrameEvents({ game, events }) {
  const seat = events.find((event) => Number.isInteger(event.seat))?.seat;
  return html`<span class="told" style=${{ "--colour": seat ? game.colourOf(seat) : "transparent" }}>
    ${events.map(({ kind, sides, face, text }) => [
      kind === "die" &&
        html`<span aria-hidden="true"><${Die} sides=${sides} face=${face} /></span>`,
      `${game.named(text)} `,
    ])}
  </span>`;
}

/** Moves to be made, in words. Those past the first `most` are only counted. */
export function Moves({ game, moves, most = moves.length }) {
  return html`<p class="moves">
    ${moves.slice(0, most).map((move) => html`<span title=${move}>${game.phrase(move)}</span> `)}
    ${moves.length > most && `and ${moves.length - most} more`}
  </p>`;
}

/** What happened off the board after a frame. */
const noticesAfter = (frame, { game, state }) =>
  state.notices
    .filter((notice) => notice.frame === frame)
    .map(
      ({ id, text }) => html`<li key="notice ${id}" class="log-notice">${game.named(text)}</li>`,
    );

/** With `past`, a row or the arrows show an earlier position. */
export function Log({ session, past }) {
  const { game, playback, state } = session;
  const [count, setCount] = useState(PAGE);
  const scroller = useRef();
  const fromEnd = useRef(0);
  const frames = useMemo(() => lastFrames(playback.history, count), [playback.history, count]);
  const current = past?.frame?.frame ?? playback.frame;
  const rows = useMemo(
    () => [
      ...noticesAfter((frames[0]?.[0] ?? 1) - 1, session),
      ...frames.flatMap(([frame, events]) => [
        html`<li key=${frame} data-frame=${frame} class=${classes(frame === current && "latest")}>
          <${FrameEvents} game=${game} events=${events} />
        </li>`,
        ...noticesAfter(frame, session),
      ]),
    ],
    [frames, current, state.notices.at(-1)?.id, namesOf(state.seats).join()],
  );

  const keepPlace = () => {
    const { scrollHeight, clientHeight } = scroller.current;
    scroller.current.scrollTop = scrollHeight - clientHeight - fromEnd.current;
  };
  useLayoutEffect(keepPlace, [frames[0]?.[0]]);
  useLayoutEffect(() => {
    if (!fromEnd.current) keepPlace();
  });

  function notePlace({ target: { scrollHeight, scrollTop, clientHeight } }) {
    const distance = scrollHeight - clientHeight - scrollTop;
    fromEnd.current = distance < 40 ? 0 : distance;
  }

  async function showEarlier() {
    setCount(count + PAGE);
    if (playback.oldest > 1) await session.loadEarlier();
  }

  function visit({ target }) {
    const row = target.closest("[data-frame]");
    if (row) past?.visit(Number(row.dataset.frame));
  }

  return html`<div class="card log">
    <div class="log-scroller" ref=${scroller} onScroll=${notePlace} tabindex="0" role="group" aria-label="Log">
      ${frames[0]?.[0] > 1 && html`<${Button} class="quiet small" onClick=${reported(showEarlier)}>Show earlier moves<//>`}
      ${rows.length ? html`<ol class=${past && "pickable"} onClick=${visit}>${rows}</ol>` : html`<p class="muted">Each move will be written here.</p>`}
    </div>
    <div class="log-foot">
      ${
        past && [
          html`<${IconButton} icon="back" label="Look back a move" hotkey="[" disabled=${!current} onClick=${() => past.step(-1)} />`,
          html`<${IconButton} icon="next" label="Look forward a move" hotkey="]" disabled=${!past.frame} onClick=${() => past.step(1)} />`,
        ]
      }
      <${SpeedControl} />
    </div>
  </div>`;
}

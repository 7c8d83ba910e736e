/** A drag over the spaces of a board, by mouse, pen or finger. */

import { useRef } from "./preact.js";

/** A press that moves less than this is a tap. A finger's is more than a browser allows a click. */
const SLACK_PIXELS = { mouse: 6, finger: 18 };
const STEP_PIXELS = 6;
/** A trail passes through a space if it comes this near its middle, as a share of its width. */
const NEAR = 0.4;

/** The name of the space under a point, and whether the point is near its middle. */
function spaceAt(x, y) {
  const element = document.elementFromPoint(x, y);
  if (!element?.matches(".space")) return {};
  const { left, top, width, height } = element.getBoundingClientRect();
  const off = Math.hypot(x - left - width / 2, y - top - height / 2);
  return { name: element.dataset.space, central: off < NEAR * width };
}

/** A trail that has come to a space. Going back over it rubs it out. */
const extended = (trail, name) =>
  trail.includes(name) ? trail.slice(0, trail.indexOf(name) + 1) : [...trail, name];

/**
 * A listener for `pointerdown`. Once the pointer has moved, `onDrag` is told each new trail: the
 * names of the spaces passed through, from the one pressed (if any) to the one under the pointer.
 * `onDrop` is told the last, or null if the drag is given up or ends off the board.
 */
export function useDrag(handlers) {
  const latest = useRef();
  latest.current = handlers;
  return (down) => follow(down, latest);
}

function follow(down, handlers) {
  if (!down.isPrimary || down.button) return;
  const slack = down.pointerType === "mouse" ? SLACK_PIXELS.mouse : SLACK_PIXELS.finger;
  const watching = new AbortController();
  const pressed = down.target.dataset.space;
  let [from, passed, trail, begun] = [down, pressed ? [pressed] : [], null, false];

  function move(to) {
    const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
    const length = Math.hypot(dx, dy);
    if (!begun && length < slack) return;
    for (let along = STEP_PIXELS; along < length + STEP_PIXELS; along += STEP_PIXELS) {
      const share = Math.min(1, along / length);
      const { name, central } = spaceAt(from.clientX + dx * share, from.clientY + dy * share);
      if (central) passed = extended(passed, name);
    }
    const { name } = spaceAt(to.clientX, to.clientY);
    if (!begun && name === pressed) return;
    const next = name ? extended(passed, name) : null;
    const changed = String(next) !== String(trail);
    [from, trail, begun] = [to, next, true];
    if (changed && trail) handlers.current.onDrag(trail);
  }

  function end(last) {
    watching.abort();
    if (begun) handlers.current.onDrop(last);
  }

  const listen = (type, listener) => addEventListener(type, listener, { signal: watching.signal });
  listen("pointermove", (event) => event.pointerId === down.pointerId && move(event));
  listen("pointerup", () => end(trail));
  listen("pointercancel", () => end(null));
  listen("pointerdown", (event) => event !== down && end(null));
  listen("keydown", ({ key }) => key === "Escape" && end(null));
}

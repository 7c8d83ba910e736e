/** A camera is the point in the middle of a picture, and a magnification. */

import { motionIsReduced, speed } from "../shell/preferences.js";
import { useEffect, useRef, useState } from "./preact.js";

const GLIDE_MILLISECONDS = 260;
/** The share of the picture in which a point counts as in view. */
const COMFORTABLE = 0.82;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The camera that is shown, and `goal`, where it is bound. */
function useGlide(first) {
  const [shown, show] = useState(first);
  const track = useRef({ goal: first }).current;
  useEffect(() => () => cancelAnimationFrame(track.request), []);

  function moveTo(goal, glides) {
    const [from, began] = [track.now, performance.now()];
    const smooth = glides && from && speed.get() !== "instant" && !motionIsReduced();
    function step() {
      const left = smooth ? Math.max(0, 1 - (performance.now() - began) / GLIDE_MILLISECONDS) : 0;
      const along = (key) => goal[key] + (from[key] - goal[key]) * left ** 3;
      track.now = left ? { x: along("x"), y: along("y"), scale: along("scale") } : goal;
      show(track.now);
      if (left) track.request = requestAnimationFrame(step);
    }
    cancelAnimationFrame(track.request);
    track.goal = goal;
    step();
  }
  return [shown, track, moveTo];
}

export function useCamera(svg, { x, y, width, height, zoom }) {
  const whole = { x: x + width / 2, y: y + height / 2, scale: 1 };
  const [shown, track, moveTo] = useGlide(whole);
  const zoomedByHand = useRef(false);

  /** Half of what is visible each way, and the board units in a pixel, at a magnification. */
  function reach(scale) {
    const box = svg.current.getBoundingClientRect();
    const unit = Math.max(width / box.width, height / box.height) / scale;
    return { x: (box.width * unit) / 2, y: (box.height * unit) / 2, unit, box };
  }

  function aim(wanted, glides = true) {
    const scale = clamp(wanted.scale, 1, zoom);
    const half = reach(scale);
    const within = (axis, length) => {
      const spare = Math.max(0, length / 2 - half[axis] || 0);
      return clamp(wanted[axis], whole[axis] - spare, whole[axis] + spare);
    };
    moveTo({ x: within("x", width), y: within("y", height), scale }, glides);
  }

  /** Magnify by `factor`, and carry the board from under one point of the screen to another. */
  function carry(from, to, factor) {
    const now = track.goal;
    const scale = clamp(now.scale * factor, 1, zoom);
    const { unit, box } = reach(now.scale);
    const after = reach(scale).unit;
    const [midX, midY] = [box.left + box.width / 2, box.top + box.height / 2];
    zoomedByHand.current ||= factor !== 1;
    const x = now.x + (from.x - midX) * unit - (to.x - midX) * after;
    const y = now.y + (from.y - midY) * unit - (to.y - midY) * after;
    aim({ x, y, scale }, false);
  }

  /** Pan as little as brings these points into view. If they do not all fit, the first wins. */
  function reveal(points) {
    const next = { ...track.goal };
    const half = reach(next.scale);
    for (const point of points.toReversed()) {
      for (const axis of ["x", "y"]) {
        const room = half[axis] * COMFORTABLE;
        next[axis] = clamp(next[axis], point[axis] - room, point[axis] + room);
      }
    }
    aim(next);
  }

  /** A factor of 0 shows the whole, and hands the magnification back to the board. */
  function magnify(factor) {
    zoomedByHand.current = factor !== 0;
    aim({ ...track.goal, scale: track.goal.scale * factor });
  }

  /** Look where the board suggests, unless someone has chosen a magnification of their own. */
  function suggest(wanted) {
    if (!zoomedByHand.current) aim(wanted);
  }

  return { ...(shown.scale === 1 ? whole : shown), carry, reveal, magnify, suggest };
}

import { classes, IconButton } from "./buttons.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "./preact.js";

const DRAG_PIXELS = 7;
const NARROW_PIXELS = 600;
const STEP = 1.5;
const KEYS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** A camera is the point in the middle of the picture and a magnification. */
function useCamera(svg, { x, y, width, height, zoom }) {
  const whole = { x: x + width / 2, y: y + height / 2, scale: 1 };
  const [shown, show] = useState(whole);
  const latest = useRef(shown);

  /** Half of what is visible each way, and the board units in a pixel, at a magnification. */
  function reach(scale) {
    const box = svg.current.getBoundingClientRect();
    const unit = Math.max(width / box.width, height / box.height) / scale;
    return { x: (box.width * unit) / 2, y: (box.height * unit) / 2, unit, box };
  }

  function aim(wanted) {
    const scale = clamp(wanted.scale, 1, zoom);
    const half = reach(scale);
    const spareX = Math.max(0, width / 2 - half.x);
    const spareY = Math.max(0, height / 2 - half.y);
    latest.current = {
      x: clamp(wanted.x, whole.x - spareX, whole.x + spareX),
      y: clamp(wanted.y, whole.y - spareY, whole.y + spareY),
      scale,
    };
    show(latest.current);
  }

  /** Magnify by `factor`, and carry the board from under one point of the screen to another. */
  function carry(from, to, factor) {
    const now = latest.current;
    const scale = clamp(now.scale * factor, 1, zoom);
    const { unit, box } = reach(now.scale);
    const after = reach(scale).unit;
    const [midX, midY] = [box.left + box.width / 2, box.top + box.height / 2];
    aim({
      x: now.x + (from.x - midX) * unit - (to.x - midX) * after,
      y: now.y + (from.y - midY) * unit - (to.y - midY) * after,
      scale,
    });
  }

  function reveal(point) {
    const now = latest.current;
    const half = reach(now.scale);
    const inView = (axis) => Math.abs(point[axis] - now[axis]) < half[axis] * 0.85;
    if (!inView("x") || !inView("y")) aim({ ...now, x: point.x, y: point.y });
  }

  const magnify = (factor) => aim({ ...latest.current, scale: latest.current.scale * factor });
  return { ...(shown.scale === 1 ? whole : shown), aim, carry, reveal, magnify };
}

function grip(fingers) {
  const [a, b = a] = fingers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

/** Listeners that drag, pinch and wheel a camera. */
function useGestures(svg, camera) {
  const hand = useRef({ fingers: new Map(), dragged: false }).current;
  const at = (event) => ({ x: event.clientX, y: event.clientY });
  const lift = (event) => hand.fingers.delete(event.pointerId);
  return {
    onpointerdown(event) {
      if (event.isPrimary) hand.fingers.clear();
      hand.fingers.set(event.pointerId, at(event));
      hand.dragged = hand.fingers.size > 1;
    },
    onpointermove(event) {
      const last = hand.fingers.get(event.pointerId);
      if (!last || !event.buttons) return;
      hand.dragged ||= Math.hypot(event.clientX - last.x, event.clientY - last.y) > DRAG_PIXELS;
      if (!hand.dragged) return;
      svg.current.setPointerCapture(event.pointerId);
      const before = grip(hand.fingers);
      const after = grip(hand.fingers.set(event.pointerId, at(event)));
      camera.carry(before, after, after.span / before.span);
    },
    onpointerup: lift,
    onpointercancel: lift,
    onclickCapture(event) {
      if (hand.dragged && event.detail) event.stopPropagation();
    },
    onwheel(event) {
      event.preventDefault();
      camera.carry(at(event), at(event), Math.exp(-clamp(event.deltaY, -100, 100) / 400));
    },
  };
}

/** The picture of a board. With `zoom` it pans and zooms. */
export function Surface({ x = 0, y = 0, width, height, zoom = 1, follow, home, ...props }) {
  const svg = useRef();
  const camera = useCamera(svg, { x, y, width, height, zoom });
  const gestures = useGestures(svg, camera);
  const zooms = zoom > 1;

  useLayoutEffect(() => {
    if (home && svg.current.clientWidth < NARROW_PIXELS) camera.aim(home);
  }, []);
  useEffect(() => {
    if (follow) camera.reveal(follow);
  }, [follow?.x, follow?.y]);

  function followKeyboard({ key, target, ctrlKey, metaKey }) {
    if (key in KEYS && !ctrlKey && !metaKey) camera.magnify(KEYS[key]);
    if (!target.matches(".space")) return;
    const box = target.getBBox();
    camera.reveal({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }

  const [across, down] = [width / camera.scale, height / camera.scale];
  return html`<div
    class=${classes("surface", zooms && "zooms", camera.scale > 1 && "zoomed", props.class)}
    style=${{ "--shape": width / height }}
  >
    <svg
      ref=${svg}
      viewBox="${camera.x - across / 2} ${camera.y - down / 2} ${across} ${down}"
      role="group"
      aria-label=${props.label}
      ...${zooms && { ...gestures, onkeyup: followKeyboard }}
    >${props.children}</svg>
    ${
      zooms &&
      html`<div class="zoom-buttons">
        <${IconButton} icon="plus" label="Zoom in" onClick=${() => camera.magnify(STEP)} />
        <${IconButton} icon="minus" label="Zoom out" onClick=${() => camera.magnify(1 / STEP)} />
        <${IconButton} icon="fit" label="Show the whole board" onClick=${() => camera.magnify(0)} />
      </div>`
    }
  </div>`;
}

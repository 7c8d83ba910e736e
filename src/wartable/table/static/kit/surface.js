import { classes, IconButton } from "./buttons.js";
import { clamp, useCamera } from "./camera.js";
import { html, useLayoutEffect, useRef } from "./preact.js";

const DRAG_PIXELS = 7;
const SMALL_PIXELS = { width: 600, height: 300 };
const STEP = 1.5;
const KEYS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };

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
      hand.onPiece = !hand.dragged && event.target.matches(".draggable");
    },
    onpointermove(event) {
      const last = hand.fingers.get(event.pointerId);
      if (!last || !event.buttons || (hand.onPiece && hand.fingers.size === 1)) return;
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
  const followed = [follow].flat().filter(Boolean);

  useLayoutEffect(() => {
    const { clientWidth, clientHeight } = svg.current;
    const small = clientWidth < SMALL_PIXELS.width || clientHeight < SMALL_PIXELS.height;
    if (home && small) camera.suggest(home);
  }, [home?.x, home?.y, home?.scale]);
  useLayoutEffect(() => {
    if (zooms && followed.length) camera.reveal(followed);
  }, [followed.map((point) => [point.x, point.y]).join()]);

  function followKeyboard({ key, target, ctrlKey, metaKey }) {
    if (key in KEYS && !ctrlKey && !metaKey) camera.magnify(KEYS[key]);
    if (!target.matches(".space")) return;
    const box = target.getBBox();
    camera.reveal([{ x: box.x + box.width / 2, y: box.y + box.height / 2 }]);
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

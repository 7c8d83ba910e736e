import { classes } from "./buttons.js";
import { useDrag } from "./drag.js";
import { html, useRef, useState } from "./preact.js";
import { currentPress } from "./taps.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const JUMPS = { PageDown: 1, n: 1, PageUp: -1, p: -1 };

export const points = (outline) => outline.map((corner) => corner.join(",")).join(" ");

/** The nearest space that way. Ties lean opposite ways going up and down, so a step can be undone. */
function neighbour(spaces, from, [dx, dy]) {
  const cost = (space) => {
    const along = (space.x - from.x) * dx + (space.y - from.y) * dy;
    const across = (space.x - from.x) * dy - (space.y - from.y) * dx;
    return along > 0.01 ? along + 1.5 * Math.abs(across) + across / 100 : Infinity;
  };
  return spaces.reduce((best, space) => (cost(space) < cost(best) ? space : best), from);
}

function nextActive(spaces, from, step, active) {
  const at = spaces.indexOf(from);
  const round = [...spaces.slice(at + 1), ...spaces.slice(0, at)].filter(active);
  return round.at(step > 0 ? 0 : -1) ?? from;
}

function Marks({ spaces, marks }) {
  return marks.map(({ space, kind }) => {
    const outline = spaces.find(({ name }) => name === space)?.outline;
    return outline && html`<polygon class="mark mark-${kind}" points=${points(outline)} />`;
  });
}

/** Safari ignores `touch-action` inside an SVG, and would scroll the page under a drag. */
const holdPageStill = (event) => event.target.matches(".draggable") && event.preventDefault();

/** The layer of a board that is tapped, tabbed to and read aloud. */
export function Spaces(props) {
  const { spaces, marks = [], describe = (space) => space.name, active = () => false } = props;
  const { onPick, onPoint, onCancel, classOf, draggable } = props;
  const drag = useDrag(props);
  const layer = useRef();
  const [cursor, setCursor] = useState(null);
  const [keyed, setKeyed] = useState(false);
  const stop = spaces.find(({ name }) => name === cursor) ?? spaces.find(active) ?? spaces[0];

  const pick = (space) => onPick?.(space, { again: Boolean(currentPress()?.again) });

  function press(event, space) {
    const { key } = event;
    const focus = (target) => layer.current.children[spaces.indexOf(target)].focus();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) focus(neighbour(spaces, space, ARROWS[key]));
    else if (key in JUMPS) focus(nextActive(spaces, space, JUMPS[key], active));
    else if (key === "Enter" || key === " ") pick(space);
    else if (key === "Escape" && onCancel) onCancel();
    else return;
    setKeyed(true);
    event.preventDefault();
  }

  function arrive({ target }, space) {
    setCursor(space.name);
    setKeyed(target.matches(":focus-visible"));
    if (target.matches(":focus-visible")) onPoint?.(space);
  }

  function leave({ relatedTarget }) {
    if (layer.current?.contains(relatedTarget)) return;
    setKeyed(false);
    onPoint?.(null);
  }

  const ring = keyed && points(stop.outline);
  return html`<g class="marks"><${Marks} spaces=${spaces} marks=${marks} /></g>
    <g class="spaces" ref=${layer} onpointerleave=${() => onPoint?.(null)}
      ontouchmove=${draggable && holdPageStill}>
      ${spaces.map((space) => {
        const on = active(space);
        const drags = draggable?.(space);
        const marked = marks.find((mark) => mark.space === space.name);
        return html`<polygon
          key=${space.name}
          class=${classes("space", on && "active", drags && "draggable", classOf?.(space))}
          points=${points(space.outline)}
          data-space=${space.name}
          role="button"
          tabindex=${space === stop ? 0 : -1}
          aria-label=${describe(space) + (marked ? `, marked: ${marked.kind}` : "")}
          aria-disabled=${String(!on)}
          onclick=${() => pick(space)}
          onpointerdown=${drags ? drag : null}
          onkeydown=${(event) => press(event, space)}
          onfocus=${(event) => arrive(event, space)}
          onblur=${leave}
          onpointerenter=${(event) => event.pointerType === "mouse" && onPoint?.(space)}
        />`;
      })}
    </g>
    ${keyed && html`<g class="cursor"><polygon points=${ring} /><polygon points=${ring} /></g>`}`;
}

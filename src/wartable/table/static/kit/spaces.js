import { classes } from "./buttons.js";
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

/** The layer of a board that is tapped, tabbed to and read aloud. */
export function Spaces(props) {
  const { spaces, marks = [], describe = (space) => space.name, active = () => false } = props;
  const { onPick, onPoint, onCancel, classOf } = props;
  const layer = useRef();
  const [cursor, setCursor] = useState(null);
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
    event.preventDefault();
  }

  function arrive({ target }, space) {
    setCursor(space.name);
    if (target.matches(":focus-visible")) onPoint?.(space);
  }

  return html`<g class="marks"><${Marks} spaces=${spaces} marks=${marks} /></g>
    <g class="spaces" ref=${layer} onpointerleave=${() => onPoint?.(null)}>
      ${spaces.map((space) => {
        const on = active(space);
        const marked = marks.find((mark) => mark.space === space.name);
        return html`<polygon
          key=${space.name}
          class=${classes("space", on && "active", classOf?.(space))}
          points=${points(space.outline)}
          data-space=${space.name}
          role="button"
          tabindex=${space === stop ? 0 : -1}
          aria-label=${describe(space) + (marked ? `, marked: ${marked.kind}` : "")}
          aria-disabled=${String(!on)}
          onclick=${() => pick(space)}
          onkeydown=${(event) => press(event, space)}
          onfocus=${(event) => arrive(event, space)}
          onblur=${({ relatedTarget }) => layer.current?.contains(relatedTarget) || onPoint?.(null)}
          onpointerenter=${(event) => event.pointerType === "mouse" && onPoint?.(space)}
        />`;
      })}
    </g>`;
}

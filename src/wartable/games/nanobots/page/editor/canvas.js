/** The hexes that are drawn on: a finger or the keyboard taps them, and a mouse also drags. */

import {
  html,
  points,
  Spaces,
  Surface,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "/static/kit.js";
import { boundsOf, distance, namesOf, sideAt } from "./drawing.js";

export const PITCH = 100;
const CORNER = PITCH / Math.sqrt(3);
const CLOSEST_ACROSS = 6;
const SIDES = ["red", "blue"];
const WORDS = { gap: "No space", space: "space", dark: "dark grey" };

/** The cells to show: a rim of empty ones around the board. An `earlier` frame only ever grows. */
export function framing({ spaces }, earlier) {
  const { left, right, top, bottom } = boundsOf([...spaces]);
  const needed = { left: left - 2, right: right + 2, top: top - 1, bottom: bottom + 1 };
  if (!earlier) return needed;
  const wider = (edge, pick) => [edge, pick(needed[edge], earlier[edge])];
  return Object.fromEntries([
    wider("left", Math.min),
    wider("right", Math.max),
    wider("top", Math.min),
    wider("bottom", Math.max),
  ]);
}

function hexesIn({ left, right, top, bottom }) {
  const hexes = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left + Math.abs((left + row) % 2); column <= right; column += 2) {
      const [x, y] = [(column * PITCH) / 2, row * 1.5 * CORNER];
      const corner = (turn) =>
        [x + CORNER * Math.sin(turn), y - CORNER * Math.cos(turn)].map(Math.round);
      const outline = [0, 1, 2, 3, 4, 5].map((step) => corner((step * Math.PI) / 3));
      hexes.push({ name: `${column},${row}`, x, y, outline });
    }
  }
  return hexes;
}

/** What a cell is: a gap, a space, dark, or a side's dock, outer or core, as in "dock-red". */
function kindOf(drawing, cell) {
  if (!drawing.spaces.has(cell)) return "gap";
  const side = sideAt(drawing, cell);
  if (side >= 0) return `${drawing.cores[side] === cell ? "core" : "outer"}-${SIDES[side]}`;
  if (drawing.dark.has(cell)) return "dark";
  const docked = drawing.cores.findIndex((core) => core && distance(core, cell) === 2);
  return docked >= 0 ? `dock-${SIDES[docked]}` : "space";
}

function Cell({ hex: { x, y, outline }, kind, name, scores }) {
  const isPiece = /^(core|outer)/.test(kind);
  return html`<polygon class="nanobots-cell nanobots-cell-${kind}" points=${points(outline)} />
    ${isPiece && html`<use href="#nanobots-${kind}-7" x=${x - PITCH / 2} y=${y - PITCH / 2} width=${PITCH} height=${PITCH} />`}
    ${!isPiece && name && html`<text x=${x} y=${y + 9}>${name}</text>`}
    ${scores && html`<circle cx=${x} cy=${y} r="44" />`}`;
}

/** `brushAt(cell)` gives a function from a drawing and a cell to a drawing. `onDraw` gets the result. */
export function Canvas({ drawing: settled, frame, scoring, brushAt, onDraw }) {
  const hexes = useMemo(() => hexesIn(frame), Object.values(frame));
  const stroke = useRef({}).current;
  const [draft, setDraft] = useState(null);
  const drawing = draft ?? settled;
  const names = useMemo(() => namesOf(drawing), [drawing]);

  function extend(cell) {
    if (!stroke.brush || !cell) return;
    stroke.drawing = stroke.brush(stroke.drawing, cell);
    setDraft(stroke.drawing);
  }

  /** Any other drag is left to the surface, which pans. */
  function begin(event) {
    const cell = event.target.dataset.space;
    stroke.byMouse = event.pointerType === "mouse";
    if (!stroke.byMouse || event.button !== 0 || event.shiftKey || !cell) return;
    event.stopPropagation();
    Object.assign(stroke, { brush: brushAt(cell), drawing });
    extend(cell);
  }

  useEffect(() => {
    function finish() {
      if (!stroke.brush) return;
      stroke.brush = null;
      setDraft(null);
      stroke.onDraw(stroke.drawing);
    }
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finish);
    return () => {
      for (const type of ["pointerup", "pointercancel"]) removeEventListener(type, finish);
    };
  }, []);
  stroke.onDraw = onDraw;

  function describe({ name: cell }) {
    const kind = kindOf(drawing, cell);
    const [part, side] = kind.split("-");
    return [names.get(cell), WORDS[kind] ?? `${side} ${part}`].filter(Boolean).join(", ");
  }

  const width = ((frame.right - frame.left + 2) * PITCH) / 2;
  const height = (1.5 * (frame.bottom - frame.top) + 2) * CORNER;
  return html`<${Surface} class="nanobots-canvas" label="The board to draw on" width=${width} height=${height}
    x=${((frame.left - 1) * PITCH) / 2} y=${(1.5 * frame.top - 1) * CORNER}
    zoom=${Math.max(width, height) / PITCH / CLOSEST_ACROSS}>
    <g aria-hidden="true">
      ${hexes.map(
        (
          hex,
        ) => html`<${Cell} key=${hex.name} hex=${hex} kind=${kindOf(drawing, hex.name)} name=${names.get(hex.name)}
        scores=${!draft && scoring.includes(names.get(hex.name))} />`,
      )}
    </g>
    <g onpointerdown=${begin} onpointerover=${({ target }) => extend(target.dataset.space)}
      onkeydownCapture=${() => Object.assign(stroke, { byMouse: false })}>
      <${Spaces} spaces=${hexes} describe=${describe} active=${() => true}
        onPick=${({ name }) => stroke.byMouse || onDraw(brushAt(name)(drawing, name))} />
    </g>
  <//>`;
}

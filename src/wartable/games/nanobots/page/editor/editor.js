/** The board's editor, for the designer's screen. See docs/house-rules.md. */

import { Button, counted, html, useRef, useState } from "/static/kit.js";
import { Canvas, framing, PITCH } from "./canvas.js";
import {
  cleared,
  distance,
  namesOf,
  opposite,
  painted,
  readLayout,
  readMap,
  sideAt,
  withCore,
  writeMap,
} from "./drawing.js";

const TOOLS = {
  space: [
    "Spaces",
    "Tap a hex to add a space, or to make a gap of it. Tap past the edge to grow the board.",
  ],
  dark: ["Dark grey", "Tap a space to mark it as a place for a mothership, or to unmark it."],
  red: ["Red", "Tap where the core of Red's mothership should stand."],
  blue: ["Blue", "Tap where the core of Blue's mothership should stand."],
};
const SIDES = ["red", "blue"];

const boardKey = ({ map, motherships, radius, layout }) =>
  JSON.stringify(map ? [map, motherships] : [radius, layout, motherships]);

/**
 * The drawing of these options, with the frame that it is shown in. Each that was ever shown is
 * remembered, since a map's text does not say where on the canvas it lay.
 */
function useBoard(options, layout) {
  const known = useRef(new Map()).current;
  const shown = useRef(null);
  const key = boardKey(options);
  if (!known.has(key) && (options.map || layout)) {
    const drawing = options.map
      ? readMap([options.map].flat().join("\n"), String(options.motherships))
      : readLayout(layout, PITCH);
    known.set(key, { drawing, frame: framing(drawing) });
  }
  shown.current = known.get(key) ?? shown.current;
  const remember = (changes, drawing) =>
    known.set(boardKey({ ...options, ...changes }), {
      drawing,
      frame: framing(drawing, shown.current.frame),
    });
  return [shown.current, remember];
}

function Facts({ drawing: { spaces, cores } }) {
  if (cores.includes(null)) return counted(spaces.size, "space");
  const [red, blue] = cores.map(
    (core) => [...spaces].filter((cell) => distance(core, cell) === 2).length,
  );
  return `${counted(spaces.size, "space")} · cores ${counted(distance(...cores), "step")} apart · docks: Red ${red}, Blue ${blue}`;
}

export function Editor({ options, layout, setOptions }) {
  const [board, remember] = useBoard(options, layout);
  const [tool, setTool] = useState("space");
  const [mirrored, setMirrored] = useState(false);
  const [note, setNote] = useState(null);
  const side = SIDES.indexOf(tool);

  /** What a stroke that begins on a cell does to each cell that it touches. */
  function brushAt(first) {
    const { spaces, dark } = board.drawing;
    const blocked = side < 0 && spaces.has(first) && sideAt(board.drawing, first) >= 0;
    setNote(blocked ? "A mothership stands there. To move it, choose Red or Blue." : null);
    if (side >= 0) return (_, cell) => withCore(board.drawing, side, cell);
    const kinds = {
      space: spaces.has(first) ? "gap" : "space",
      dark: dark.has(first) ? "space" : "dark",
    };
    return (drawing, cell) =>
      painted(drawing, mirrored ? [cell, opposite(drawing, cell)] : [cell], kinds[tool]);
  }

  /** While the cores only move among the hexagon's dark-grey spaces, it needs no map. */
  function commit(drawing) {
    const map = writeMap(drawing);
    if (map === writeMap(board.drawing)) return;
    const plain =
      !options.map &&
      side >= 0 &&
      drawing.spaces.size === board.drawing.spaces.size &&
      drawing.cores.every((core) => drawing.dark.has(core));
    const names = namesOf(drawing);
    const changes = plain
      ? { motherships: drawing.cores.map((core) => names.get(core)).join(" ") }
      : { map, motherships: "" };
    remember(changes, drawing);
    setOptions(changes);
  }

  function choose(name) {
    setTool(name);
    setNote(null);
  }

  return html`<div class="nanobots-tools" role="group" aria-label="Tools">
      ${Object.entries(TOOLS).map(
        (
          [name, [words]],
          index,
        ) => html`<${Button} pressed=${tool === name} hotkey=${String(index + 1)}
          aria-label=${SIDES.includes(name) ? `${words}'s mothership` : words} onClick=${() => choose(name)}>
          <svg viewBox="0 0 100 100" aria-hidden="true">
            ${
              SIDES.includes(name)
                ? html`<use href="#nanobots-core-${name}-7" width="100" height="100" />`
                : html`<path class="nanobots-cell nanobots-cell-${name}" d="M50 4l40 23v46L50 96 10 73V27z" />`
            }
          </svg>${words}
        <//>`,
      )}
      <span />
      <${Button} class="quiet" pressed=${mirrored} onClick=${() => setMirrored(!mirrored)}
        title="Repeat each change on the other player's side, to keep the board fair">Mirror<//>
      <${Button} class="quiet" disabled=${!board} onClick=${() => commit(cleared(board.drawing))}
        title="Keep only the motherships and their docks">Clear<//>
      <${Button} class="quiet" disabled=${!options.map && !options.motherships}
        onClick=${() => setOptions({ map: "", motherships: "" })} title="Back to the standard board">Hexagon<//>
    </div>
    ${board && html`<${Canvas} ...${board} scoring=${layout?.marked ?? []} brushAt=${brushAt} onDraw=${commit} />`}
    <p class="nanobots-facts">
      <span>${note ?? TOOLS[tool][1]}</span>
      <strong role="status">${board && html`<${Facts} drawing=${board.drawing} />`}</strong>
    </p>`;
}

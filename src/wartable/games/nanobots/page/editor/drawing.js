/**
 * A board as the editor holds it, and the edits that can be made to it. The table judges the result.
 *
 * A cell is named by its place in a map's text, as "x,y": neighbours in a row are 2 apart, and each
 * row is offset by 1. A drawing is `{ spaces, dark, cores }`: two sets of cells, and a pair.
 */

const STEPS = [
  [2, 0],
  [1, -1],
  [-1, -1],
  [-2, 0],
  [-1, 1],
  [1, 1],
];
const CORE_MARKS = ["R", "B"];

export const pointOf = (cell) => cell.split(",").map(Number);

export function neighbours(cell) {
  const [x, y] = pointOf(cell);
  return STEPS.map(([dx, dy]) => `${x + dx},${y + dy}`);
}

export function distance(one, other) {
  const [[x, y], [u, v]] = [pointOf(one), pointOf(other)];
  const rows = Math.abs(y - v);
  return rows + Math.max(0, (Math.abs(x - u) - rows) / 2);
}

export function boundsOf(cells) {
  const points = cells.length > 0 ? cells.map(pointOf) : [[0, 0]];
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    top: Math.min(...ys),
    bottom: Math.max(...ys),
  };
}

/** The name that the rules give each space, by its cell. */
export function namesOf({ spaces }) {
  const points = [...spaces].map(pointOf);
  const firstColumn = Math.min(...points.map(([x, y]) => x - y));
  const firstRow = Math.min(...points.map(([, y]) => y));
  const letter = (index) => "a".repeat(index / 26) + String.fromCharCode(97 + (index % 26));
  return new Map(
    points.map(([x, y]) => [`${x},${y}`, letter((x - y - firstColumn) / 2) + (y - firstRow + 1)]),
  );
}

/** A map's text. Its first mark goes on a cell whose x + y is even; marks out of step are dropped. */
export function readMap(text, motherships = "") {
  const drawing = { spaces: new Set(), dark: new Set(), cores: [null, null] };
  let shift;
  text.split(/\r?\n/).forEach((line, y) => {
    for (const { 0: mark, index } of line.toUpperCase().matchAll(/[.·•*RB]/g)) {
      shift ??= (index + y) % 2;
      if ((index + shift + y) % 2) continue;
      const cell = `${index + shift},${y}`;
      drawing.spaces.add(cell);
      if ("*RB".includes(mark)) drawing.dark.add(cell);
      if (CORE_MARKS.includes(mark)) drawing.cores[CORE_MARKS.indexOf(mark)] = cell;
    }
  });
  return withCoresNamed(drawing, motherships);
}

function withCoresNamed(drawing, motherships) {
  const cells = new Map([...namesOf(drawing)].map(([cell, name]) => [name, cell]));
  const named = motherships.toLowerCase().match(/[a-z]+\d+/g) ?? [];
  return { ...drawing, cores: drawing.cores.map((core, side) => cells.get(named[side]) ?? core) };
}

/** The board of a layout, as the table gives it. */
export function readLayout({ spaces }, pitch) {
  const [first] = spaces;
  const cellOf = ({ x, y }) =>
    `${Math.round(((x - first.x) * 2) / pitch)},${Math.round((y - first.y) / (pitch * Math.sqrt(0.75)))}`;
  const ofKind = (pattern) => spaces.filter(({ kind }) => pattern.test(kind)).map(cellOf);
  return {
    spaces: new Set(spaces.map(cellOf)),
    dark: new Set(ofKind(/grey|core/)),
    cores: [...ofKind(/core-red/), ...ofKind(/core-blue/)],
  };
}

export function writeMap({ spaces, dark, cores }) {
  const { left, top, bottom } = boundsOf([...spaces]);
  const rows = Array.from({ length: bottom - top + 1 }, () => []);
  for (const cell of spaces) {
    const [x, y] = pointOf(cell);
    rows[y - top][x - left] = CORE_MARKS[cores.indexOf(cell)] ?? (dark.has(cell) ? "*" : ".");
  }
  return rows.map((row) => `${Array.from(row, (mark) => mark ?? " ").join("")}\n`).join("");
}

/** The side whose mothership covers a cell, or -1. */
export const sideAt = ({ cores }, cell) =>
  cores.findIndex((core) => core && distance(core, cell) < 2);

/** The cell that lies to one core as this one lies to the other. */
export function opposite({ cores }, cell) {
  if (cores.includes(null)) return cell;
  const [[x, y], [a, b], [c, d]] = [cell, ...cores].map(pointOf);
  return `${a + c - x},${b + d - y}`;
}

/** Make cells a "space", "dark" or a "gap". Those under a mothership stay as they are. */
export function painted(drawing, cells, kind) {
  const [spaces, dark] = [new Set(drawing.spaces), new Set(drawing.dark)];
  for (const cell of cells) {
    if (spaces.has(cell) && sideAt(drawing, cell) >= 0) continue;
    spaces[kind === "gap" ? "delete" : "add"](cell);
    dark[kind === "dark" ? "add" : "delete"](cell);
  }
  return { ...drawing, spaces, dark };
}

/** Put a side's core on a cell, with the spaces that its mothership needs. */
export function withCore(drawing, side, cell) {
  const cores = drawing.cores.map((core) => (core === cell ? drawing.cores[side] : core));
  cores[side] = cell;
  return { ...drawing, cores, spaces: new Set([...drawing.spaces, cell, ...neighbours(cell)]) };
}

/** Only the motherships and their docks. */
export function cleared(drawing) {
  const cores = drawing.cores.filter(Boolean);
  const spaces = new Set(cores.flatMap(neighbours).flatMap(neighbours));
  return { ...drawing, spaces, dark: new Set() };
}

/** What a game that brings only `art.layout` has on each space, and which moves tap which spaces. */

const BLANKS = [".", "-", "_", " ", ""];
const OWNER_KEYS = ["seat", "owner", "player", "side", "colour", "color"];

const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const isBlank = (value) => !value || BLANKS.includes(value) || value.length === 0;

/** The cells of a list with one for each space, or of rows that hold as many in all. */
function cellsOf(value, count) {
  const rows = typeof value === "string" ? value.split("\n") : value;
  if (!Array.isArray(rows)) return null;
  const split = (separator) => rows.flatMap((row) => row?.split?.(separator) ?? row);
  const words = split(" ").filter((cell) => cell !== "");
  return [rows, split(""), words].find((cells) => cells.length === count) ?? null;
}

/** `[space, piece]` for each thing that a value of the board puts on a space, or null if it has none. */
function placementsIn(key, value, names, seats) {
  const isSpace = (name) => typeof name === "string" && names.includes(name);
  if (isSpace(value)) return [[value, key]];
  if (isRecord(value)) {
    const keys = Object.keys(value);
    if (keys.length && keys.every(isSpace)) return Object.entries(value);
    const place = Object.values(value).find(isSpace);
    const isPiece = place && !Object.values(value).every((each) => !each || isSpace(each));
    if (isPiece) return [[place, value]];
    return placedAmong(Object.entries(value), names);
  }
  if (Array.isArray(value)) {
    // A list with an entry for each seat says whose they are.
    const bySeat = value.length === seats && !value.every(isSpace);
    const owned = value.map((item, index) => [bySeat ? index + 1 : key, item]);
    const found = placedAmong(owned, names);
    if (found) return found;
  }
  return cellsOf(value, names.length)?.map((cell, index) => [names[index], cell]) ?? null;
}

function placedAmong(entries, names) {
  const found = entries.flatMap(([key, value]) => placementsIn(key, value, names) ?? []);
  return found.length ? found : null;
}

/** A piece's seat, if it names one: by number, by the seat's title or by that title's initial. */
function seatOf(piece, titles) {
  const owner = isRecord(piece) ? OWNER_KEYS.map((key) => piece[key]).find(Boolean) : piece;
  if (Number.isInteger(owner)) return owner <= titles.length ? owner : 0;
  const word = String(owner).toLowerCase();
  return titles.findIndex((title) => [title, title[0]].some((t) => t.toLowerCase() === word)) + 1;
}

function wordsOf(piece, names) {
  if (!isRecord(piece)) return [piece].flat().join(" ");
  const facts = Object.entries(piece).filter(([, fact]) => fact && !names.includes(fact));
  const others = facts.filter(([key]) => !OWNER_KEYS.includes(key));
  const told = others.length ? others : facts;
  return told.map(([key, fact]) => (fact === true ? key : fact)).join(" ");
}

/**
 * Sort a board into `pieces`, a list of `{words, seat}` for each space, and the `rest` of its keys.
 * A key is placed if it maps spaces to things, names spaces, or has one cell for each space.
 */
export function placePieces(board, spaces, titles) {
  const names = spaces.map(({ name }) => name);
  const [pieces, rest] = [{}, {}];
  for (const [key, value] of Object.entries(board)) {
    const placements = placementsIn(key, value, names, titles.length);
    if (!placements && !(isRecord(value) && !Object.keys(value).length)) rest[key] = value;
    for (const [name, piece] of placements?.filter(([, each]) => !isBlank(each)) ?? []) {
      const shown = piece === true ? key : piece;
      const found = { words: wordsOf(shown, names), seat: seatOf(shown, titles) };
      pieces[name] = [...(pieces[name] ?? []), found];
    }
  }
  return { pieces, rest };
}

/** Each legal move with its `path`: the spaces that it names, in order. */
export function pathsOf(legal, spaces) {
  const names = new Map(spaces.map(({ name }) => [name.toLowerCase(), name]));
  const named = (word) => {
    if (names.has(word)) return [names.get(word)];
    const parts = word.match(/[a-z]+\d+|\w+/g) ?? [];
    return parts.flatMap((part) => names.get(part) ?? []);
  };
  return legal.map((move) => ({ move, path: move.split(" ").flatMap(named) }));
}

/** After tapping the spaces `tapped`: the moves that are `complete`, and the spaces that go on. */
export function choicesAfter(paths, tapped) {
  const open = paths.filter(({ path }) => tapped.every((name, index) => path[index] === name));
  return {
    complete: open.filter(({ path }) => path.length === tapped.length).map(({ move }) => move),
    next: new Set(open.flatMap(({ path }) => path[tapped.length] ?? [])),
  };
}

/**
 * How long events take to show, and which may be shown together.
 *
 * Events that are shown together play in two parts: first every ship travels, and then every ship
 * acts. That is true to the order of play as long as none touches a space that was acted on before.
 */

const ON_BOARDING = ["steady", "keep", "dock", "fill"];
/** The milliseconds that each kind of action takes. */
const ACTIONS = { eject: 550, shoot: 700, detonate: 800, emp: 900, shield: 500, megashield: 550 };
const ORDERS = [
  ...Object.keys(ACTIONS),
  ...["select", "move", "done", "join", "shift", "halt", "release", "drop"],
];
const PAUSES = { ...ACTIONS, die: 550, tie: 400, points: 600, turn: 300, join: 80 };

/** The path of each ship that an event carries somewhere. */
export function legsOf({ kind, path, from, to }) {
  if (kind === "shift") return to.map((end, member) => [from[member], end]);
  return kind === "move" ? [path] : [];
}

function spacesOf({ space, from, to, path, line, ships, destroyed = [] }) {
  const wrecks = destroyed.map((piece) => piece.space);
  return [space, from, to, path, line, ships, wrecks].flat().filter(Boolean);
}

const count = (events, ...kinds) => events.filter(({ kind }) => kinds.includes(kind)).length;

function travelTime(events) {
  const shifts = Math.min(count(events, "shift"), 5);
  const steps = Math.max(0, ...events.map(({ path }) => path?.length ?? 0));
  const ships = count(events, "move");
  return Math.max(shifts && 60 + 110 * shifts, steps && 130 + 60 * steps + 30 * ships);
}

function actionTime(events) {
  const docks = count(events, "dock", "fill");
  return Math.max(docks && 120 + 40 * docks, ...events.map(({ kind }) => PAUSES[kind] ?? 0));
}

export const pace = (events) => travelTime(events) + actionTime(events);

/** The share of that time in which ships travel. */
export const travelShare = (events) => travelTime(events) / (pace(events) || 1);

export function together(shown, next) {
  const areAll = (kinds) => [...shown, ...next].every(({ kind }) => kinds.includes(kind));
  if (areAll(ON_BOARDING)) return true;
  if (!areAll(ORDERS)) return false;
  // Nanobots that are passed down a line of ships are shown as one merge.
  const merging = next.every(({ kind }) => kind === "eject");
  const acted = shown.filter(({ kind }) => kind in ACTIONS && !(merging && kind === "eject"));
  const taken = new Set(acted.flatMap(spacesOf));
  const deeds = next.filter((event) => event.kind in ACTIONS || legsOf(event).length > 0);
  return !deeds.flatMap(spacesOf).some((space) => taken.has(space));
}

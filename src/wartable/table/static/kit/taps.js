/**
 * Double taps. A tap that comes soon after another, at the same place, was aimed at what the first
 * one hit, and not at whatever has appeared there since.
 *
 * If the control under it has changed, it is dropped here. Otherwise it goes through, so that a
 * quick player loses nothing, and `MoveFilter` judges any move that it makes.
 */

const REPEAT_MILLISECONDS = 400;
/** A press that is held for longer than this is deliberate. */
const HELD_MILLISECONDS = 1000;
/** How far apart the two halves of a double tap may land. */
const SLACK_PIXELS = { mouse: 8, finger: 24 };
const CONTROLS = "button, a, label, summary, input, select, dialog, [role=button]";

/** The latest press of a pointer or a key. If it repeats an earlier one, `first` began the run. */
let press = null;
let inputs = 0;

/** A number that grows with each tap, drag and key. Moves made under one number are one gesture. */
export const inputCount = () => inputs;

/**
 * The press that is being handled, or null outside a click or a key. Presses of one run share their
 * `run`, and all but the first are `again`.
 */
export function currentPress() {
  const { type, timeStamp } = window.event ?? {};
  const handled = ["mousedown", "click", "keydown"].includes(type);
  if (!handled || !press || timeStamp - press.time > HELD_MILLISECONDS) return null;
  return { run: press.first ?? press, again: Boolean(press.first), typed: "key" in press };
}

/** A control, and what it says that it does. A space of a board says nothing, and stays itself. */
function controlAt({ target }) {
  const control = target.closest?.(CONTROLS);
  return { control, meaning: control?.dataset.move ?? control?.getAttribute("href") };
}

const isNear = ({ clientX, clientY }) =>
  Math.hypot(clientX - press.x, clientY - press.y) <= press.slack;

function note(event, alike, facts) {
  inputs++;
  const again = alike && (event.repeat || event.timeStamp - press.time < REPEAT_MILLISECONDS);
  press = { ...facts, time: event.timeStamp, first: again ? (press.first ?? press) : null };
}

function notePointer(event) {
  const slack = event.pointerType === "mouse" ? SLACK_PIXELS.mouse : SLACK_PIXELS.finger;
  const place = { x: event.clientX, y: event.clientY, slack };
  note(event, press && isNear(event), { ...place, ...controlAt(event) });
}

function dropIfChanged(event) {
  const { run, again, typed } = currentPress() ?? {};
  // A click with no count was made by a label, for a tap that has been judged already.
  if (!again || typed || !event.detail) return;
  const { control, meaning } = controlAt(event);
  if (control === run.control && meaning === run.meaning) return;
  event.preventDefault();
  event.stopPropagation();
}

export function watchTaps() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", notePointer);
  listen("keydown", (event) => note(event, press?.key === event.key, { key: event.key }));
  listen("pointermove", (event) => {
    if (press && !event.buttons && !isNear(event)) press = null;
  });
  listen("mousedown", dropIfChanged);
  listen("click", dropIfChanged);
  // A screen reader clicks without a pointer or a key.
  listen("click", (event) => event.detail || inputs++);
}

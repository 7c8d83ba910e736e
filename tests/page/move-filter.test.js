import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { MoveFilter } = await load("table/static/match/move-filter.js");

const LEGAL = ["aim c3", "aim c4", "fire", "d6 3"];

/**
 * Whether a second gesture is played after a first, which told of `frames` steps and left `next` to
 * move. `shown` is whether the page had heard of that when the second was made.
 */
function allows(first, second, { frames = 1, mover = 1, next = mover, shown, again, typed }) {
  const state = (version, to_move) => ({
    version,
    to_move,
    legal: LEGAL,
    view: { frames: version },
  });
  const connection = { state: state(0, mover), latest: state(0, mover) };
  const [filter, run] = [new MoveFilter(), {}];
  assert.ok(filter.allows(filter.begin(connection, [first], { run, typed })));
  connection.latest = state(frames, next);
  filter.played(connection, connection.state);
  if (shown) connection.state = connection.latest;
  return filter.allows(filter.begin(connection, [second], { run: again ? run : {}, again, typed }));
}

test("a quick player may run ahead of their own moves, on one space or several", () => {
  assert.ok(allows("aim c3", "aim c3", { again: true }));
  assert.ok(allows("aim c3", "aim c3", { again: true, shown: true }));
  assert.ok(allows("aim c3", "fire", {}));
});

test("the second half of a double tap makes no other move than the first", () => {
  assert.ok(!allows("aim c3", "aim c4", { again: true, shown: true }));
});

test("a double tap does not reach past a die, or into another turn", () => {
  assert.ok(!allows("fire", "fire", { frames: 5, again: true, shown: true }));
  assert.ok(!allows("fire", "fire", { next: 2, again: true, shown: true }));
});

test("on a slow connection, neither does an impatient tap", () => {
  assert.ok(!allows("fire", "fire", { frames: 5 }));
  assert.ok(allows("fire", "fire", { frames: 5, shown: true }));
});

test("a die is entered once by a double tap, and twice by typing it twice", () => {
  assert.ok(!allows("d6 3", "d6 3", { mover: "chance", again: true }));
  assert.ok(allows("d6 3", "d6 3", { mover: "chance", again: true, typed: true }));
});

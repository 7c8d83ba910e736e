import assert from "node:assert/strict";
import { test } from "node:test";
import { load, stopClock } from "./support/browser.js";

const { Playback } = await load("table/static/match/playback.js");

const GAME = { pace: () => 500, sound: () => null, together: () => false, named: String };

const frame = (number, more) => ({
  frame: number,
  board: `board ${number}`,
  events: [{ kind: "step", text: `Step ${number}.` }],
  ...more,
});
const stateAt = (frames, rewinds = 0) => ({
  view: { frames, rewinds, board: `board ${frames}`, history: [] },
});

function playing(frames, game = GAME) {
  const playback = new Playback(game, () => {});
  playback.receive(stateAt(0), []);
  playback.run(true);
  playback.receive(stateAt(frames.length), frames);
  return playback;
}

test("frames are shown in order, each for as long as the game asks", async (t) => {
  const pass = stopClock(t);
  const playback = playing([frame(1), frame(2)]);
  await pass(450);
  assert.deepEqual([playback.shown.previous, playback.shown.board], ["board 0", "board 1"]);
  await pass(50);
  assert.deepEqual([playback.frame, playback.resting], [2, false]);
  await pass(500);
  assert.ok(playback.resting);
});

test("frames that a game lets play together are shown as one, and logged apart", async (t) => {
  const pass = stopClock(t);
  const inPairs = { ...GAME, together: (shown) => shown.length < 2 };
  const playback = playing([frame(1), frame(2), frame(3)], inPairs);
  const { previous, board, events } = playback.shown;
  assert.deepEqual([previous, board, events.length], ["board 0", "board 2", 2]);
  await pass(1000);
  assert.ok(playback.resting);
  assert.deepEqual(
    playback.history.map((event) => event.frame),
    [1, 2, 3],
  );
});

test("frames that came late are not played out, but stay in the log", () => {
  const playback = playing([1, 2, 3].map((number) => frame(number, { late: true })));
  assert.deepEqual([playback.frame, playback.resting, playback.history.length], [3, true, 3]);
});

test("a page that slept in the middle of a turn wakes at its end", async (t) => {
  const pass = stopClock(t);
  const playback = playing([frame(1), frame(2), frame(3)]);
  t.mock.timers.setTime(Date.now() + 60_000);
  await pass(50);
  assert.deepEqual([playback.frame, playback.resting], [3, true]);
});

test("an undo, or a gap in the frames, jumps to the present", (t) => {
  stopClock(t);
  for (const [state, frames] of [
    [stateAt(2, 1), []],
    [stateAt(9), [frame(9)]],
  ]) {
    const playback = playing([frame(1), frame(2)]);
    playback.receive(state, frames);
    assert.deepEqual([playback.shown.board, playback.shown.previous], [state.view.board, null]);
    assert.ok(playback.resting);
  }
});

test("behind a curtain, frames wait", async (t) => {
  const pass = stopClock(t);
  const playback = playing([]);
  playback.run(false);
  playback.receive(stateAt(1), [frame(1, { late: true })]);
  await pass(1000);
  assert.equal(playback.frame, 0);
  playback.run(true);
  assert.equal(playback.frame, 1);
});

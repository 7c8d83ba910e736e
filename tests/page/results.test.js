import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { dateOf, puzzleOn, streakOf } = await load("table/static/daily/days.js");
const { suggestion, trendOf, winStreak } = await load("table/static/results/sums.js");

const LEVELS = ["random", "easy", "medium", "expert"];
const games = (...told) =>
  told.map((words) => {
    const [result, bot, helped] = words.split(" ");
    return { result, bot, helped: Boolean(helped), seats: 2 };
  });
const next = (...told) => suggestion(games(...told), LEVELS).bot;

test("a streak runs over the end of a year, and lasts until a whole day is missed", () => {
  const dates = ["2029-12-01", "2029-12-30", "2029-12-31", "2030-01-01", "2030-01-01"];
  assert.deepEqual(streakOf(dates, "2030-01-01"), { current: 3, best: 3 });
  assert.deepEqual(streakOf(dates, "2030-01-02"), { current: 3, best: 3 });
  assert.deepEqual(streakOf(dates, "2030-01-03"), { current: 0, best: 3 });
  assert.deepEqual(streakOf([], "2030-01-03"), { current: 0, best: 0 });
});

test("every puzzle has its day before any comes again", () => {
  const puzzles = Array.from({ length: 40 }, (_, id) => ({ id, grade: 1 + (id >> 3) }));
  const shown = puzzles.map(({ id }) => puzzleOn(dateOf(new Date(2030, 2, id + 1)), puzzles).id);
  assert.equal(new Set(shown).size, 40);
});

test("the next bot is one up after a win, and one down after three losses", () => {
  assert.equal(next(), "easy");
  assert.equal(next("won easy"), "medium");
  assert.equal(next("won easy helped"), "easy");
  assert.equal(next("won medium", "won easy"), "expert");
  assert.equal(next("won easy", "lost medium", "lost medium"), "medium");
  assert.equal(next("lost medium", "lost medium", "lost medium"), "easy");
  assert.equal(next("won expert"), "expert");
});

test("a draw ends a run of wins, and a trend compares like with like", () => {
  assert.deepEqual(winStreak(games("won", "won", "drawn", "won")), { current: 1, best: 2 });
  assert.deepEqual(trendOf([0.5]), { count: 1, now: 0.5, before: null });
  assert.deepEqual(trendOf([0, 0.25, 0.25, 0.5, 1]), { count: 2, now: 0.75, before: 0.25 });
});

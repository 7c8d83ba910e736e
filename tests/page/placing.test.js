import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { choicesAfter, pathsOf, placePieces } = await load("table/static/plain/placing.js");

const SPACES = ["a1", "b1", "a2", "b2"].map((name) => ({ name }));
const place = (board) => placePieces(board, SPACES, ["Red", "Blue"]);

test("pieces are found however a board lists them", () => {
  for (const value of [
    { b1: "B" },
    { a1: null, b1: { seat: 2, kind: "king" } },
    [{ at: "b1", owner: "blue" }],
    [0, 2, 0, 0],
    [
      [0, 2],
      [0, 0],
    ],
    [".B", ".."],
    [". B", ". ."],
    ".B..",
    [[], ["b1"]],
    { blue: ["b1"] },
    [null, "b1"],
  ]) {
    const { pieces, rest } = place({ men: value, score: [3, 1] });
    const seats = Object.entries(pieces).map(([name, [{ seat }]]) => [name, seat]);
    assert.deepEqual([seats, rest], [[["b1", 2]], { score: [3, 1] }], JSON.stringify(value));
  }
});

test("a key that names spaces is their label", () => {
  const { pieces } = place({ fox: "a1", geese: ["a2", "b2"] });
  assert.deepEqual([pieces.a1[0].words, pieces.b2[0].words], ["fox", "geese"]);
});

test("a move is tapped out space by space, and the rest is a choice", () => {
  const paths = pathsOf(["pass", "step a1 b1", "a1-b2", "a1b2 queen"], SPACES);
  assert.deepEqual(choicesAfter(paths, []), { complete: ["pass"], next: new Set(["a1"]) });
  assert.deepEqual(choicesAfter(paths, ["a1"]).next, new Set(["b1", "b2"]));
  assert.deepEqual(choicesAfter(paths, ["a1", "b2"]).complete, ["a1-b2", "a1b2 queen"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { cleared, namesOf, opposite, painted, readMap, withCore, writeMap } = await load(
  "games/nanobots/page/editor/drawing.js",
);

const MOAT = [
  " . . . . . . . . .",
  ". . . . .   . . . .",
  " . R . . * . . B .",
  ". . . . .   . . . .",
  " . . . . . . . . .",
  "",
].join("\n");

const named = (drawing, name) => [...namesOf(drawing)].find(([, each]) => each === name)[0];
const coreNames = (drawing) => drawing.cores.map((core) => namesOf(drawing).get(core));

test("a map is written as it was read, however it was indented or pasted", () => {
  const indented = `\n\n${MOAT.replace(/^/gm, "   ").replaceAll(" ", "\u00a0").toLowerCase()}`;
  for (const text of [MOAT, indented]) assert.equal(writeMap(readMap(text)), MOAT);
});

test("spaces have the names that the rules give them", () => {
  assert.deepEqual(coreNames(readMap(MOAT)), ["c3", "i3"]);
  assert.equal([...namesOf(readMap(". ".repeat(28))).values()].at(-1), "ab1");
});

test("named motherships take the place of the marks, which stay dark grey", () => {
  assert.match(writeMap(readMap(MOAT, "F3, c3")), /\. B \. \. R \. \. \* \./);
});

test("a mirrored edit leaves the board the same from both sides", () => {
  const drawing = readMap(MOAT);
  const cell = named(drawing, "f1");
  const after = painted(drawing, [cell, opposite(drawing, cell)], "gap");
  assert.deepEqual(
    [...drawing.spaces].filter((each) => !after.spaces.has(each)),
    [cell, named(drawing, "f5")],
  );
});

test("a mothership cannot be rubbed out, and brings its spaces when it is moved", () => {
  const drawing = readMap(MOAT);
  assert.equal(writeMap(painted(drawing, [named(drawing, "b3")], "gap")), MOAT);
  assert.equal(withCore(drawing, 0, named(drawing, "d1")).spaces.size, drawing.spaces.size + 2);
});

test("a core that is put on the other changes places with it", () => {
  const drawing = readMap(MOAT);
  assert.deepEqual(coreNames(withCore(drawing, 0, drawing.cores[1])), ["i3", "c3"]);
});

test("clearing leaves two motherships with twelve docks each", () => {
  assert.equal(cleared(readMap(MOAT)).spaces.size, 2 * (7 + 12));
});

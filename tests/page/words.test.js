import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { withNames } = await load("table/static/match/words.js");
const seats = (red, blue) => [
  { title: "Red", name: red },
  { title: "Blue", name: blue },
];

test("players' names take the place of their seats' titles, and of nothing else", () => {
  const text = "Red's Nuke shoots Blue. Reduced, Red waits.";
  assert.equal(withNames(text, seats("Ada", "")), "Ada's Nuke shoots Blue. Reduced, Ada waits.");
});

test("a name is only text, even if it is another seat's title", () => {
  assert.equal(withNames("Red attacks Blue.", seats("Blue", "$& $1")), "Blue attacks $& $1.");
});

test("players of one name can be told apart", () => {
  assert.equal(withNames("Blue passes.", seats("Sam", "Sam")), "Sam (Blue) passes.");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { coversAgain, docksAgain, offersBySpace } = await load("games/nanobots/page/offers.js");
const { dropOffers, isMerge } = await load("games/nanobots/page/drags.js");
const { pace, together } = await load("games/nanobots/page/timing.js");
const { gistOf } = await load("games/nanobots/page/words.js");

const ship = (more) => ({ seat: 1, ready: true, allowance: 1, reach: [], ...more });

/** Three of Red's ships in a line, e6 to e8, and one of Blue's on h8. */
function position(phase, legal, more = {}, history = []) {
  const board = {
    phase,
    on_turn: 1,
    selected: null,
    cluster: null,
    docks_left: 2,
    ships: { e6: ship(), e7: ship(), e8: ship({ reach: ["f8", "g8"] }), h8: { seat: 2 } },
    orders: {
      e6: ["join e7", "shield e6"],
      e7: ["join e6", "join e8", "eject e8 1", "eject e8 2"],
      e8: ["join e7"],
    },
    vantages: { e8: { f8: ["h8"], g8: ["h8"] } },
    approaches: { e8: { h8: ["move g8", "detonate h8"] } },
    docks: [],
    routes: [],
    ...more,
  };
  return { board, legal, history, suggested: [] };
}

const DOCKING = position("dock", ["dock d9 4", "fill e8 2", "launch"]);
const COMMANDING = position("command", ["select e6", "select e7", "select e8", "end"]);

function taps(props, space, chosen = {}) {
  const offers = offersBySpace(props, { cargo: { size: 4 }, ...chosen });
  return offers[space]?.map(({ moves, holds }) => (holds ? `hold ${holds}` : moves.join("; ")));
}
const drops = (props, ...trail) => dropOffers(props, trail).map(({ moves }) => moves.join("; "));

test("a tap on a docked ship only picks it up, and its first order launches", () => {
  assert.deepEqual(offersBySpace(DOCKING, { cargo: { size: 2 } }).e8[0].moves, []);
  assert.deepEqual(taps(DOCKING, "f8", { held: "e8" }), ["launch; select e8; move f8"]);
});

test("docking keeps a roll, except in a tutorial that teaches Keep", () => {
  const keeping = (...legal) => position("keep", legal, { docks: ["d9"], orders: {} });
  assert.deepEqual(taps(keeping("keep", "reroll"), "d9"), ["keep; dock d9 4"]);
  assert.equal(taps(keeping("keep"), "d9"), undefined);
});

test("a tap on a friend offers a choice, but after Cluster it only joins", () => {
  const [one, all] = ["select e8; join e7", "select e8; join e7; join e6"];
  assert.deepEqual(taps(COMMANDING, "e7", { held: "e8" }), [one, all, "hold e7"]);
  assert.deepEqual(taps(COMMANDING, "e7", { held: "e8", tool: "cluster" }), [one]);
});

test("the shield is offered only to ships that the rules let raise it", () => {
  assert.deepEqual(Object.keys(offersBySpace(COMMANDING, { tool: "shield" })), ["e6"]);
});

test("a drop moves, pours in as much as fits, or attacks from where the drag passed", () => {
  assert.deepEqual(drops(COMMANDING, "e8", "g8"), ["select e8; move g8"]);
  assert.deepEqual(drops(COMMANDING, "e7", "e8"), ["select e7; eject e8 2"]);
  assert.deepEqual(drops(COMMANDING, "e8", "g8", "h8"), [
    "select e8; move g8; shoot h8",
    "select e8; move g8; detonate h8",
  ]);
  assert.deepEqual(drops(COMMANDING, "e8", "a1"), []);
});

test("only a drag that never leaves the player's ships is a merge of them all", () => {
  assert.ok(isMerge(COMMANDING.board, ["e6", "e7", "e8"]));
  assert.ok(!isMerge(COMMANDING.board, ["e6", "e7", "e8", "f8"]));
  assert.ok(!isMerge(COMMANDING.board, ["e6", "f6", "e8"]));
});

test("last turn's docks and shields are repeated as far as they still can be", () => {
  const own = (kind, more) => ({ kind, seat: 1, ...more });
  const history = [
    own("turn"),
    own("dock", { space: "d9", size: 4 }),
    own("dock", { space: "e8", size: 4 }),
    own("shield", { from: "e6", space: "e6" }),
    own("megashield", { from: "e7", space: "e7" }),
    { kind: "turn", seat: 2 },
    own("turn"),
  ];
  assert.deepEqual(docksAgain({ ...DOCKING, history }), ["dock d9 4"]);
  assert.deepEqual(coversAgain({ ...DOCKING, history }), [{ raiser: "e6", order: "shield e6" }]);
});

test("orders play together, unless one needs a space that another has acted on", () => {
  const move = (...path) => ({ kind: "move", path });
  const shot = { kind: "shoot", from: "e8", to: "h8", line: ["e8", "f8", "g8", "h8"] };
  const shown = [move("e7", "e8"), shot];
  assert.ok(together(shown, [move("e6", "f6")]));
  assert.ok(pace([...shown, move("e6", "f6")]) < pace(shown) + pace([move("e6", "f6")]));
  assert.ok(!together(shown, [move("h7", "h8")]));
  assert.ok(!together(shown, [{ kind: "die" }]));
});

test("a ship is described by the numbers that the board gives", () => {
  const bit = { speed: 9, reach: 12, shots: 3, specials: [] };
  assert.equal(gistOf(bit), "9 steps; shoots three times up to 12");
});

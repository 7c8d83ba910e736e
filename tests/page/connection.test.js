import assert from "node:assert/strict";
import { test } from "node:test";
import { load, stopClock } from "./support/browser.js";

const { Connection } = await load("table/static/match/connection.js");
const { request } = await load("table/static/shell/api.js");

const stateAt = (version) => ({ version, legal: [], view: { frames: version, rewinds: 0 } });
const SWALLOWED = null;
const refusal = (status, code, headers) =>
  Response.json({ code, detail: code }, { status, headers });

/** Give each request the next of these answers. Gives the list of requests made. */
function answerWith(...answers) {
  const sent = [];
  globalThis.fetch = (address, { body, signal }) => {
    sent.push({ route: address.split("/").at(-1), body, at: Date.now() });
    const answer = answers.shift();
    if (answer) return Promise.resolve(answer instanceof Response ? answer : Response.json(answer));
    return new Promise((_, fail) => signal.addEventListener("abort", () => fail(new Error())));
  };
  return sent;
}

/** A connection that has been told version 1. Its sockets answer nothing unless a test does. */
function connected(t) {
  const [sockets, frames, refusals] = [[], [], []];
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 0;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.readyState = 3;
    }
    tell(version, frames = []) {
      if (!this.readyState) {
        this.readyState = 1;
        this.onopen();
      }
      this.say({ type: "state", state: stateAt(version), frames });
    }
    say(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
  };
  const pass = stopClock(t);
  const connection = new Connection("m", "token", {
    onState: (_, received) => frames.push(...received),
    onDrop() {},
    onRefusal: (_, status) => refusals.push(status),
  });
  t.after(() => connection.close());
  sockets[0].tell(1);
  return { connection, sockets, frames, refusals, pass };
}

const wake = () => document.dispatchEvent(new Event("visibilitychange"));

test("a socket that closes is opened again, from the last frame", async (t) => {
  const { connection, sockets, pass } = connected(t);
  sockets[0].onclose({ code: 1006 });
  assert.ok(connection.failures);
  await pass(250);
  sockets[1].tell(1);
  assert.deepEqual(sockets[1].sent, [{ token: "token", frames: 1, rewinds: 0 }]);
  assert.equal(connection.failures, 0);
});

test("a void token ends the connection for good", async (t) => {
  const { sockets, refusals, pass } = connected(t);
  sockets[0].onclose({ code: 4401 });
  wake();
  await pass(5000);
  assert.deepEqual([refusals, sockets.length], [[401], 1]);
});

test("a silent socket is replaced, and so is a handshake that never ends", async (t) => {
  const { sockets, pass } = connected(t);
  await pass(13_000);
  assert.deepEqual(
    sockets.map(({ readyState }) => readyState),
    [3, 3, 0],
  );
});

test("on waking, a dead socket is replaced within a second, and the backlog is late", async (t) => {
  const { sockets, frames, pass } = connected(t);
  wake();
  await pass(1000);
  sockets[1].tell(2, [{ frame: 2 }]);
  sockets[1].tell(3, [{ frame: 3 }]);
  assert.deepEqual(frames, [{ frame: 2, late: true }, { frame: 3 }]);
});

test("on waking, a live socket is kept", async (t) => {
  const { sockets, frames, pass } = connected(t);
  wake();
  sockets[0].tell(2, [{ frame: 2 }]);
  sockets[0].say({ type: "pong" });
  await pass(2000);
  sockets[0].tell(3, [{ frame: 3 }]);
  assert.deepEqual([sockets.length, frames], [1, [{ frame: 2, late: true }, { frame: 3 }]]);
});

test("a swallowed move is given up in three seconds, and sent again unchanged", async (t) => {
  const { connection, pass } = connected(t);
  const sent = answerWith(SWALLOWED, stateAt(2));
  const sending = connection.send("fire");
  await pass(3000);
  assert.ok(connection.failures);
  await pass(250);
  assert.equal((await sending).version, 2);
  assert.deepEqual([sent.length, sent[1].body], [2, sent[0].body]);
  assert.equal(connection.failures, 0);
});

test("a move or an undo whose answer was lost is no refusal", async (t) => {
  const { connection, pass } = connected(t);
  for (const [route, code] of [
    ["moves", "already_played"],
    ["undo", "stale"],
  ]) {
    answerWith(SWALLOWED, refusal(409, code), stateAt(2));
    const asking = connection.ask(route, { version: 1 });
    await pass(3250);
    assert.equal((await asking).version, 2);
  }
});

test("a stale move is refused, and not sent again", async (t) => {
  const { connection } = connected(t);
  const sent = answerWith(refusal(409, "stale"));
  await assert.rejects(connection.send("fire"), { code: "stale" });
  assert.equal(sent.length, 1);
});

test("a move that is answered, but whose frames never come, gets a new socket", async (t) => {
  const { connection, sockets, pass } = connected(t);
  answerWith(stateAt(2));
  await connection.send("fire");
  await pass(2000);
  assert.equal(sockets.length, 2);
});

test("a busy table is asked again when it says", async (t) => {
  const { connection, pass } = connected(t);
  for (const ask of [() => connection.send("fire"), () => connection.ask("hint")]) {
    const sent = answerWith(refusal(503, "unavailable", { "Retry-After": "2" }), stateAt(1));
    const asking = ask();
    await pass(3100);
    await asking;
    const waited = sent[1].at - sent[0].at;
    assert.ok(waited >= 2000 && waited <= 3050, `it waited ${waited} ms`);
  }
});

test("a slow answer is waited for while the table answers others, and no longer", async (t) => {
  const pass = stopClock(t);
  answerWith(SWALLOWED, {}, {}, SWALLOWED);
  let failure;
  request("/api/matches/m/hint", { body: {} }).catch((error) => {
    failure = error;
  });
  await pass(9000);
  assert.equal(failure, undefined);
  await pass(3000);
  assert.equal(failure.code, "unreachable");
});

test("a swallowed question is asked again", async (t) => {
  const pass = stopClock(t);
  answerWith(SWALLOWED, { games: [] });
  const asking = request("/api/games");
  await pass(3000);
  assert.deepEqual(await asking, { games: [] });
});

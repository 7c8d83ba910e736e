/**
 * One viewer's connection to a match. It comes back by itself, and picks up where it left off.
 *
 * A phone that sleeps or changes network leaves sockets and requests that are dead but never fail,
 * so everything here has a deadline. Frames that a viewer had no chance to watch are marked `late`.
 */

import { LocalSocket } from "../browser/local-table.js";
import { patienceAfter, pauseAfter, request } from "../shell/api.js";
import { addressOf, hasServer } from "../shell/edition.js";
import { onWake } from "../shell/waking.js";

const PING_MILLISECONDS = 5000;
/** How long a socket has to show that it lives, when there is reason to doubt it. */
const DOUBT_MILLISECONDS = 700;
/** How long the frames of a move may lag behind its answer before the socket is doubted. */
const LAG_MILLISECONDS = 1000;
const FINAL_CODES = [4401, 4404];
/** Routes on which a request that arrives twice counts once. */
const REPEATABLE = [
  "moves",
  "undo",
  "votes",
  "resign",
  "name",
  "reclaim",
  "rematch",
  "draw",
  "links/answer",
];

/** The old value if nothing differs, so that a board is not disturbed when someone else arrives. */
const unchanged = (old, fresh) => (JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh);

export class Connection {
  /** The state that goes with the frames received so far. */
  state = null;
  /** The newest state, which the answer to a move may bring ahead of its frames. */
  latest = null;
  receivedAt = 0;
  closed = false;
  #socket;
  #timer;
  #socketFailures = 0;
  #catchingUp = false;
  /** For each request that has failed and is being resent, a function that resends it at once. */
  #resending = new Map();
  #stopWatching = onWake(() => this.#wake());

  /** `listener` has `onState(connection, frames)`, `onDrop()` and `onRefusal(connection, code)`. */
  constructor(id, token, listener) {
    Object.assign(this, { path: `/api/matches/${id}`, token, listener });
    this.#connect();
  }

  /** Above 0 while the table cannot be reached. */
  get failures() {
    return this.#socketFailures + this.#resending.size;
  }

  close() {
    this.closed = true;
    this.#stopWatching();
    this.#hangUp();
  }

  /** POST to one of the match's routes as this viewer. */
  ask(route, body = {}) {
    const options = { body, token: this.token };
    const path = `${this.path}/${route}`;
    return REPEATABLE.includes(route) ? this.#insist(path, options) : request(path, options);
  }

  /** Make a move. It names its version, so it counts once however often it is sent. */
  async send(move) {
    this.note(await this.ask("moves", { version: this.latest.version, move }));
    const lagging = this.state && this.state.version < this.latest.version;
    if (lagging && this.#isOpen) this.#after(LAG_MILLISECONDS, () => this.#doubt());
    return this.latest;
  }

  async refresh() {
    return this.note(await this.#insist(this.path, { token: this.token }));
  }

  note(state) {
    if (!this.latest || state.version >= this.latest.version) this.latest = state;
    return this.latest;
  }

  /** Send a request until the table answers it. */
  async #insist(path, options) {
    const key = Symbol();
    let mayHaveArrived = false;
    try {
      for (let failures = 0; ; failures++) {
        const attempt = new AbortController();
        if (failures) this.#resending.set(key, () => attempt.abort());
        try {
          const patience = patienceAfter(failures);
          return await request(path, { ...options, patience, signal: attempt.signal });
        } catch (error) {
          // A move is told that it has counted. Anything else only finds its work done.
          const done = mayHaveArrived && error.status === 409 && !path.endsWith("/moves");
          if (done || error.code === "already_played") return await this.refresh();
          if (!error.temporary || this.closed) throw error;
          mayHaveArrived ||= error.retryAfter === null;
          await new Promise((resend) => {
            setTimeout(
              resend,
              attempt.signal.aborted ? 0 : (error.retryAfter ?? pauseAfter(failures)),
            );
            this.#resending.set(key, resend);
            this.listener.onDrop(this);
            if (error.status === 0 && this.#isOpen) this.#doubt();
          });
        }
      }
    } finally {
      if (this.#resending.delete(key)) this.listener.onDrop(this);
    }
  }

  #resendNow() {
    for (const resend of this.#resending.values()) resend();
  }

  get #isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  #connect() {
    const path = `${this.path}/socket`;
    const socket = hasServer
      ? new WebSocket(addressOf(path).replace("http", "ws"))
      : new LocalSocket(path);
    const { frames, rewinds } = this.state?.view ?? {};
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token, frames, rewinds }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code);
    this.#socket = socket;
    this.#dropAfter(patienceAfter(this.#socketFailures));
  }

  #receive({ type, state, frames }) {
    const late = this.#catchingUp || document.hidden;
    const reconnected = this.#socketFailures > 0;
    if (type === "pong" || reconnected) this.#catchingUp = false;
    this.#after(PING_MILLISECONDS, () => this.#ping(patienceAfter(0)));
    if (type !== "state") return;
    state.view.board = unchanged(this.state?.view.board, state.view.board);
    state.legal = unchanged(this.state?.legal, state.legal);
    Object.assign(this, { state, receivedAt: performance.now() });
    this.#socketFailures = 0;
    this.note(state);
    if (reconnected) this.#resendNow();
    this.listener.onState(this, late ? frames.map((frame) => ({ ...frame, late })) : frames);
  }

  #wake() {
    this.#resendNow();
    if (!this.state) return;
    this.#catchingUp = true;
    if (this.#isOpen) return this.#doubt();
    this.#hangUp();
    this.#socketFailures = 1;
    this.#connect();
  }

  #doubt() {
    this.#ping(DOUBT_MILLISECONDS);
  }

  #ping(milliseconds) {
    this.#socket.send(JSON.stringify({ type: "ping" }));
    this.#dropAfter(milliseconds);
  }

  #drop(code) {
    if (FINAL_CODES.includes(code)) {
      this.close();
      this.listener.onRefusal(this, code - 4000);
    } else {
      this.#hangUp();
      this.#catchingUp = true;
      this.#after(pauseAfter(this.#socketFailures++), () => this.#connect());
      this.listener.onDrop(this);
    }
  }

  #hangUp() {
    clearTimeout(this.#timer);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  /** A table that runs in this browser may be busy, but it is never out of reach. */
  #dropAfter(milliseconds) {
    if (hasServer) this.#after(milliseconds, () => this.#drop());
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}

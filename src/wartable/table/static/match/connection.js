/** One viewer's connection to a match. It comes back by itself, and picks up where it left off. */

import { pause, request } from "../shell/api.js";
import { addressOf } from "../shell/edition.js";

const PING_MILLISECONDS = 10_000;
const RETRY_MILLISECONDS = [250, 500, 1000, 2000];
const FINAL_CODES = [4401, 4404];

const retryDelay = (failures) => RETRY_MILLISECONDS[failures] ?? RETRY_MILLISECONDS.at(-1);

/** The old value if nothing differs, so that a board is not disturbed when someone else arrives. */
const unchanged = (old, fresh) => (JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh);

export class Connection {
  /** The state that goes with the frames received so far. */
  state = null;
  /** The newest state, which the answer to a move may bring ahead of its frames. */
  latest = null;
  receivedAt = 0;
  failures = 0;
  closed = false;
  #socket;
  #timer;

  /** `listener` has `onState(connection, frames)`, `onDrop()` and `onRefusal(connection, code)`. */
  constructor(id, token, listener) {
    Object.assign(this, { path: `/api/matches/${id}`, token, listener });
    this.#connect();
  }

  close() {
    this.closed = true;
    this.#hangUp();
  }

  /** POST to one of the match's routes as this viewer. */
  ask(route, body = {}) {
    return request(`${this.path}/${route}`, { body, token: this.token });
  }

  /** Make a move. It names its version, so it is safe to send until the table answers. */
  async send(move) {
    const { version } = this.latest;
    for (let failures = 0; !this.closed; failures++) {
      try {
        return this.note(await this.ask("moves", { version, move }));
      } catch (error) {
        if (error.code === "already_played") return this.refresh();
        if (!error.temporary) throw error;
        await pause(retryDelay(failures));
      }
    }
  }

  async refresh() {
    return this.note(await request(this.path, { token: this.token }));
  }

  note(state) {
    if (!this.latest || state.version >= this.latest.version) this.latest = state;
    return this.latest;
  }

  #connect() {
    const socket = new WebSocket(addressOf(`${this.path}/socket`).replace("http", "ws"));
    const { frames, rewinds } = this.state?.view ?? {};
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token, frames, rewinds }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code);
    this.#socket = socket;
    this.#after(PING_MILLISECONDS, () => this.#drop());
  }

  #receive({ type, state, frames }) {
    this.#after(PING_MILLISECONDS, () => this.#ping());
    if (type !== "state") return;
    state.view.board = unchanged(this.state?.view.board, state.view.board);
    state.legal = unchanged(this.state?.legal, state.legal);
    Object.assign(this, { state, receivedAt: performance.now(), failures: 0 });
    this.note(state);
    this.listener.onState(this, frames);
  }

  /** A phone that changes network leaves a socket that is dead but never closes. */
  #ping() {
    this.#socket.send(JSON.stringify({ type: "ping" }));
    this.#after(PING_MILLISECONDS, () => this.#drop());
  }

  #drop(code) {
    this.#hangUp();
    if (FINAL_CODES.includes(code)) {
      this.closed = true;
      this.listener.onRefusal(this, code - 4000);
    } else {
      this.#after(retryDelay(this.failures++), () => this.#connect());
      this.listener.onDrop(this);
    }
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = Object.assign(this.#socket, { onmessage: null, onclose: null });
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}

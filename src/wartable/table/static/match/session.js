/**
 * This screen's place at a match: a connection and a playback for each seat that it holds, or for
 * a spectator.
 *
 * With several seats, the viewer is whichever is to move. In a game with secrets, a curtain falls
 * when the turn passes to another person, here or elsewhere, and each seat's frames wait behind it
 * for that seat. Without secrets, one playback serves them all.
 */

import { forgetAnnouncements } from "../kit/announce.js";
import { useEffect, useMemo, useReducer } from "../kit/preact.js";
import { currentPress, inputCount } from "../kit/taps.js";
import { request } from "../shell/api.js";
import { dropToken, savedMatch, saveMatch } from "../shell/saved-matches.js";
import { toast } from "../shell/toast.js";
import { Connection } from "./connection.js";
import { MoveFilter } from "./move-filter.js";
import { Playback } from "./playback.js";
import { withPlayers } from "./words.js";

const CURTAIN_MILLISECONDS = 900;
const EARLIER_FRAMES = 200;
const NO_MOVES = [];

export class Session {
  failure = null;
  /** Asked before each move is sent, as `(connection, move)`. A false answer holds the move back. */
  guard = async () => true;
  #playbacks = new Map();
  #moves = Promise.resolve();
  #filter = new MoveFilter();
  #lastMover = null;
  #lastInput = null;
  /** For each connection, the frames at which its gestures began. A forced move begins none. */
  #gestures = new Map();
  #curtainTimer = null;
  #waiters = [];
  /** While a seat looks out of its turn, the seat that was to move when it began to. */
  #peekingAt = null;

  constructor(id, game, tokens, onChange) {
    Object.assign(this, { id, onChange, game: withPlayers(game, () => this.state?.seats ?? []) });
    this.connections = (tokens.length ? tokens : [null]).map(
      (token) => new Connection(id, token, this),
    );
    for (const connection of this.connections)
      this.#playbacks.set(connection, new Playback(this.game, () => this.#changed()));
    this.viewer = this.connections[0];
    this.curtained =
      game.secrets && (this.shared || Boolean(tokens.length && savedMatch(id).curtain));
    this.playback.run(!this.curtained);
  }

  close() {
    clearTimeout(this.#curtainTimer);
    for (const connection of this.connections) connection.close();
    for (const playback of this.#playbacks.values()) playback.run(false);
  }

  get ready() {
    return this.connections.every((connection) => connection.state);
  }

  get offline() {
    return this.connections.some((connection) => connection.failures > 0);
  }

  get shared() {
    return this.connections.length > 1;
  }

  get state() {
    return this.viewer.state;
  }

  get playback() {
    return this.#playbacks.get(this.game.secrets ? this.viewer : this.connections[0]);
  }

  /** Whether the frame that is shown is the viewer's present position. */
  get caughtUp() {
    return !this.playback.waiting.length && this.playback.frame === this.state.view.frames;
  }

  get legal() {
    return this.caughtUp && !this.curtained ? this.state.legal : NO_MOVES;
  }

  /** The connection of a seat here that is to move; the viewer's if that will do. */
  get mover() {
    return [this.viewer, ...this.connections].find((connection) => connection.state?.legal.length);
  }

  /** The connection that would take back the last move made here, if any may. */
  get undoer() {
    const connections = this.game.secrets ? [this.viewer] : [this.#lastMover, this.viewer];
    return connections.find((connection) => connection?.state.undo && !connection.closed);
  }

  /** Whether a seat of a shared screen is looking at its secrets out of its turn. */
  get peeking() {
    return this.#peekingAt !== null && !this.state.over;
  }

  connectionOf(seat) {
    return this.connections.find((connection) => connection.state?.seat === seat);
  }

  /** Whether a move has been made at this screen since it opened. */
  get hasMoved() {
    return this.#lastMover !== null;
  }

  holds(seat) {
    return Boolean(this.connectionOf(seat));
  }

  /** Make moves in order, after any still under way; with none, only wait. True if all were made. */
  play = (...moves) => {
    const connection = this.viewer;
    const gesture = this.#filter.begin(connection, moves, currentPress());
    const input = inputCount();
    if (!gesture.first) this.playback.hurry();
    this.#moves = this.#moves.then(async () => {
      try {
        if (!this.#filter.allows(gesture)) return false;
        for (const [index, move] of moves.entries()) {
          if (!(await this.guard(connection, move))) return false;
          if (index === 0) this.#beginGesture(connection, input);
          const before = connection.latest;
          await connection.send(move);
          this.#filter.played(connection, before);
          this.#lastMover = connection;
        }
        // The frames of the last move may have been drawn before its answer came.
        if (moves.length) this.onChange();
        return true;
      } catch (error) {
        toast(error.message);
        return false;
      }
    });
    return this.#moves;
  };

  /** Propose something as one seat. The other seats at this screen agree. */
  async propose(connection, route, body) {
    const earlier = connection.latest.proposal?.id;
    let { proposal } = connection.note(await connection.ask(route, body));
    if (route === "undo" && proposal?.id === earlier) return;
    for (const other of this.connections) {
      if (!proposal?.waiting.includes(other.state.seat)) continue;
      ({ proposal } = await other.ask("votes", { proposal: proposal.id, agree: true }));
    }
  }

  /** Take back a whole gesture, as far as that needs nobody's consent. */
  async undo() {
    await this.#moves;
    const connection = this.undoer;
    if (!connection) return;
    const start = this.#gesturesOf(connection).at(-1) ?? Infinity;
    do await this.propose(connection, "undo", { version: connection.latest.version });
    while (connection.latest.undo === "free" && connection.latest.view.frames > start);
  }

  #gesturesOf(connection) {
    return (this.#gestures.get(connection) ?? []).filter(
      (start) => start < connection.latest.view.frames,
    );
  }

  #beginGesture(connection, input) {
    if (connection.latest.legal.length === 1 || input === this.#lastInput) return;
    this.#lastInput = input;
    this.#gestures.set(connection, [
      ...this.#gesturesOf(connection),
      connection.latest.view.frames,
    ]);
  }

  liftCurtain(connection) {
    this.viewer = connection;
    this.curtained = false;
    this.#peekingAt = this.shared ? this.#nextPerson() : null;
    if (savedMatch(this.id).curtain) saveMatch(this.id, { curtain: false });
    this.playback.run(true);
  }

  dropCurtain() {
    this.playback.run(false);
    this.curtained = true;
    this.#peekingAt = null;
    forgetAnnouncements();
    this.onChange();
  }

  loadEarlier() {
    const { path, token } = this.game.secrets ? this.viewer : this.connections[0];
    const fetchBefore = async (before) =>
      (await request(`${path}/history?before=${before}&count=${EARLIER_FRAMES}`, { token }))
        .history;
    return this.playback.extend(fetchBefore, EARLIER_FRAMES);
  }

  /** Resolves once all that the viewer has been told is shown. */
  rested() {
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      this.#changed();
    });
  }

  onState(connection, frames) {
    const projected = this.game.secrets || connection === this.connections[0];
    this.#playbacks.get(connection).receive(connection.state, projected ? frames : []);
    this.#changed();
  }

  onDrop() {
    this.#changed();
  }

  /** Without the token, whoever shows this session starts another with the seats that are left. */
  onRefusal(connection, status) {
    if (status === 404) {
      this.failure = new Error("This table has no such match.");
      this.onChange();
    } else {
      toast("A seat that you held here has moved to another device, or has a new link.");
      // Whoever is looking may not be the player who is left, so a reload must find it drawn too.
      if (this.game.secrets && this.shared) saveMatch(this.id, { curtain: true });
      dropToken(this.id, connection.token);
    }
  }

  #changed() {
    if (this.ready) {
      this.#passTheScreen();
      const { state, latest } = this.viewer;
      const rested = this.playback.resting && state.version === latest.version;
      if (rested) for (const resolve of this.#waiters.splice(0)) resolve();
    }
    this.onChange();
  }

  /** The seat whose turn it is, if that is a person other than the viewer. */
  #nextPerson() {
    const { seat, seats, to_move } = this.state;
    const next = this.mover?.state.seat ?? to_move;
    return next !== seat && seats[next - 1] && !seats[next - 1].bot ? next : null;
  }

  #passTheScreen() {
    if (this.curtained) return this.state.over && this.liftCurtain(this.viewer);
    if (!this.shared || this.playback.waiting.length) return;
    if (!this.game.secrets) {
      this.viewer = this.mover ?? this.viewer;
      return;
    }
    if (this.mover === this.viewer) this.#peekingAt = null;
    const due = () =>
      !this.curtained &&
      this.playback.resting &&
      ![null, this.#peekingAt].includes(this.#nextPerson());
    if (!due()) return;
    this.#curtainTimer ??= setTimeout(
      () => {
        this.#curtainTimer = null;
        if (due()) this.dropCurtain();
      },
      this.playback.shown.duration ? CURTAIN_MILLISECONDS : CURTAIN_MILLISECONDS / 3,
    );
  }
}

/** A session that lasts as long as the component, and draws it again at each change. */
export function useSession(id, game, tokens) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const session = useMemo(() => new Session(id, game, tokens, redraw), [id, tokens.join()]);
  useEffect(() => () => session.close(), [session]);
  return session;
}

/**
 * This screen's place at a match: a line and a reel for each seat that it holds, or for a spectator.
 *
 * With several seats, the viewer is whichever is to move. In a game with secrets, a curtain falls
 * first, and each seat's frames wait behind it for that seat. Otherwise one reel serves them all.
 */

import { forgetAnnouncements } from "../kit/announce.js";
import { useEffect, useMemo, useReducer } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { dropToken } from "../shell/saved-matches.js";
import { toast } from "../shell/toast.js";
import { Line } from "./connection.js";
import { Reel } from "./playback.js";

const CURTAIN_MILLISECONDS = 900;
const EARLIER_FRAMES = 200;
const NO_MOVES = [];

export class Sitting {
  failure = null;
  /** Asked before each move is sent, as `(line, move)`. A false answer holds the move back. */
  guard = async () => true;
  #reels = new Map();
  #moves = Promise.resolve();
  #lastMover = null;
  /** For each line, the frames at which its gestures began. A forced move begins none. */
  #gestures = new Map();
  #curtainTimer = null;
  #waiters = [];

  constructor(id, game, tokens, onChange) {
    Object.assign(this, { id, game, onChange });
    this.lines = (tokens.length ? tokens : [null]).map((token) => new Line(id, token, this));
    for (const line of this.lines) this.#reels.set(line, new Reel(game, () => this.#changed()));
    this.viewer = this.lines[0];
    this.curtained = this.game.secrets && this.shared;
    this.reel.run(!this.curtained);
  }

  close() {
    clearTimeout(this.#curtainTimer);
    for (const line of this.lines) line.close();
    for (const reel of this.#reels.values()) reel.run(false);
  }

  get ready() {
    return this.lines.every((line) => line.state);
  }

  get offline() {
    return this.lines.some((line) => line.failures > 0);
  }

  get shared() {
    return this.lines.length > 1;
  }

  get state() {
    return this.viewer.state;
  }

  get reel() {
    return this.#reels.get(this.game.secrets ? this.viewer : this.lines[0]);
  }

  /** Whether the frame that is shown is the viewer's present position. */
  get caughtUp() {
    return !this.reel.waiting.length && this.reel.frame === this.state.view.frames;
  }

  get legal() {
    return this.caughtUp && !this.curtained ? this.state.legal : NO_MOVES;
  }

  /** The line of a seat here that is to move; the viewer's if that will do. */
  get mover() {
    return [this.viewer, ...this.lines].find((line) => line.state?.legal.length);
  }

  /** The line that would take back the last move made here, if any may. */
  get undoer() {
    const lines = this.game.secrets ? [this.viewer] : [this.#lastMover, this.viewer];
    return lines.find((line) => line?.state.undo && !line.closed);
  }

  holds(seat) {
    return this.lines.some((line) => line.state?.seat === seat);
  }

  /** Make moves in order, after any still under way; with none, only wait. True if all were made. */
  play = (...moves) => {
    const line = this.viewer;
    const seen = line.state.version;
    this.reel.hurry();
    this.#moves = this.#moves.then(async () => {
      try {
        for (const [index, move] of moves.entries()) {
          const overtaken = index === 0 && line.latest.version !== seen;
          if (overtaken && !line.latest.legal.includes(move)) return false;
          if (!(await this.guard(line, move))) return false;
          if (index === 0 && line.latest.legal.length > 1) this.#beginGesture(line);
          await line.send(move);
          this.#lastMover = line;
        }
        return true;
      } catch (error) {
        toast(error.message);
        return false;
      }
    });
    return this.#moves;
  };

  /** Propose something as one seat. The other seats at this screen agree. */
  async propose(line, route, body) {
    let { proposal } = line.note(await line.ask(route, body));
    for (const other of this.lines) {
      if (!proposal?.waiting.includes(other.state.seat)) continue;
      ({ proposal } = await other.ask("votes", { proposal: proposal.id, agree: true }));
    }
  }

  /** Take back a whole gesture, as far as that needs nobody's consent. */
  async undo() {
    await this.#moves;
    const line = this.undoer;
    if (!line) return;
    const start = this.#gesturesOf(line).at(-1) ?? Infinity;
    do await this.propose(line, "undo", { version: line.latest.version });
    while (line.latest.undo === "free" && line.latest.view.frames > start);
  }

  #gesturesOf(line) {
    return (this.#gestures.get(line) ?? []).filter((start) => start < line.latest.view.frames);
  }

  #beginGesture(line) {
    this.#gestures.set(line, [...this.#gesturesOf(line), line.latest.view.frames]);
  }

  liftCurtain(line = this.mover) {
    this.viewer = line;
    this.curtained = false;
    this.reel.run(true);
  }

  loadEarlier() {
    const { path, token } = this.game.secrets ? this.viewer : this.lines[0];
    const fetchBefore = async (before) =>
      (await request(`${path}/history?before=${before}&count=${EARLIER_FRAMES}`, { token }))
        .history;
    return this.reel.extend(fetchBefore, EARLIER_FRAMES);
  }

  /** Resolves once all that the viewer has been told is shown. */
  rested() {
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      this.#changed();
    });
  }

  heard(line, frames) {
    const projected = this.game.secrets || line === this.lines[0];
    this.#reels.get(line).receive(line.state, projected ? frames : []);
    this.#changed();
  }

  dropped() {
    this.#changed();
  }

  /** Without the token, whoever shows this sitting starts another with the seats that are left. */
  refused(line, status) {
    if (status === 404) {
      this.failure = new Error("This table has no such match.");
      this.onChange();
    } else {
      toast("A seat that you held here has moved to another device.");
      dropToken(this.id, line.token);
    }
  }

  #changed() {
    if (this.ready) {
      this.#passTheScreen();
      const { state, latest } = this.viewer;
      const rested = this.reel.resting && state.version === latest.version;
      if (rested) for (const resolve of this.#waiters.splice(0)) resolve();
    }
    this.onChange();
  }

  #passTheScreen() {
    if (this.curtained && this.state.over) return this.liftCurtain(this.viewer);
    const due = () => this.mover && this.mover !== this.viewer && !this.curtained;
    if (!due() || this.reel.waiting.length) return;
    if (!this.game.secrets) {
      this.viewer = this.mover;
    } else if (this.reel.resting) {
      this.#curtainTimer ??= setTimeout(
        () => {
          this.#curtainTimer = null;
          if (due() && this.reel.resting) this.#dropCurtain();
        },
        this.reel.shown.duration ? CURTAIN_MILLISECONDS : CURTAIN_MILLISECONDS / 3,
      );
    }
  }

  #dropCurtain() {
    this.reel.run(false);
    this.curtained = true;
    forgetAnnouncements();
    this.onChange();
  }
}

/** A sitting that lasts as long as the component, and draws it again at each change. */
export function useSitting(id, game, tokens) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const sitting = useMemo(() => new Sitting(id, game, tokens, redraw), [id, tokens.join()]);
  useEffect(() => () => sitting.close(), [sitting]);
  return sitting;
}

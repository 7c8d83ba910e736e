/** One viewer's frames, shown in order at a pace that can be followed. */

import { announce } from "../kit/announce.js";
import { motionIsReduced, SPEEDS, speed } from "../shell/preferences.js";
import { sound } from "../shell/sound.js";

/** A frame that has outstayed its time by this much was asleep, and the viewer has missed the rest. */
const ASLEEP_MILLISECONDS = 2000;

/** How long a player has to recognise the position that they left. */
const REPLAY_PAUSE_MILLISECONDS = 700;

let beats = 0;

/** The props that show a board at once, with nothing animated. */
export const still = (board) => ({ board, previous: null, events: [], duration: 0, beat: ++beats });

/** How long a frame lasts at the chosen speed. */
export const lengthOf = (game, events) => game.pace(events) * (SPEEDS[speed.get()] ?? 1);

/** The props that show one frame after the board `previous`. It is sounded and announced too. */
export function presentFrame(game, { board, events }, previous, length) {
  for (const event of events) announce(game.named(event.text));
  if (length) for (const name of new Set(events.map(game.sound))) sound(name);
  return { board, previous, events, duration: motionIsReduced() ? 0 : length, beat: ++beats };
}

export class Playback {
  shown = null;
  /** The number of the frame that is shown, and of the oldest whose events are in `history`. */
  frame = 0;
  oldest = 1;
  history = [];
  waiting = [];
  #rewinds;
  #running = false;
  #timer = null;

  constructor(game, onChange) {
    Object.assign(this, { game, onChange });
  }

  /** Whether every frame has been shown to its end. */
  get resting() {
    return !this.waiting.length && !this.#timer;
  }

  receive({ view }, frames) {
    const last = this.waiting.at(-1)?.frame ?? this.frame;
    const followsOn = last + frames.length === view.frames && view.rewinds === this.#rewinds;
    if (!followsOn) return this.#jump(view);
    this.waiting.push(...frames);
    this.#advance();
  }

  /** Put earlier events before those held, unless the playback has jumped since they were asked for. */
  async extend(fetchBefore, count) {
    const [before, rewinds] = [this.oldest, this.#rewinds];
    const earlier = await fetchBefore(before);
    if (before !== this.oldest || rewinds !== this.#rewinds) return;
    this.history = [...earlier, ...this.history];
    this.oldest = Math.max(1, before - count);
    this.onChange();
  }

  /** Go back to the first of these frames and play the rest, if they lead to the one shown. */
  replay({ frames: [first, ...rest], rewinds }) {
    if (rewinds !== this.#rewinds || rest.at(-1).frame !== this.frame) return;
    this.#release();
    this.shown = still(first.board);
    this.frame = first.frame;
    this.history = this.history.filter(({ frame }) => frame <= first.frame);
    this.oldest = Math.min(this.oldest, first.frame + 1);
    this.waiting.unshift(...rest);
    this.#advanceAfter(REPLAY_PAUSE_MILLISECONDS * (SPEEDS[speed.get()] ?? 1));
    this.onChange();
  }

  run(running) {
    this.#running = running;
    if (running) this.#advance();
    else this.#release();
  }

  /** Cut the present frame short: whoever makes a move has seen enough of the last one. */
  hurry() {
    this.#release();
    this.#advance();
  }

  skip() {
    this.#release();
    for (const frame of this.waiting.splice(0)) this.#show([frame], 0);
    this.onChange();
  }

  #jump(view) {
    if (this.#running && this.shown && view.rewinds !== this.#rewinds) {
      announce("A move was taken back.");
    }
    this.#release();
    this.#rewinds = view.rewinds;
    this.waiting = [];
    this.shown = still(view.board);
    this.frame = view.frames;
    this.history = view.history;
    this.oldest = view.history[0]?.frame ?? 1;
  }

  #advance() {
    while (this.#running && !this.#timer && this.waiting.length) {
      const frames = this.#takeNext();
      const events = frames.flatMap((frame) => frame.events);
      const length = frames[0].late ? 0 : lengthOf(this.game, events);
      this.#show(frames, length);
      if (length) this.#advanceAfter(length);
    }
    this.onChange();
  }

  #advanceAfter(length) {
    const asleepFrom = Date.now() + length + ASLEEP_MILLISECONDS;
    this.#timer = setTimeout(() => (Date.now() > asleepFrom ? this.skip() : this.hurry()), length);
  }

  /** The next frame, and those after it that the game lets play together with it. */
  #takeNext() {
    const frames = [this.waiting.shift()];
    const joins = (next) =>
      next.late === frames[0].late &&
      this.game.together(
        frames.flatMap(({ events }) => events),
        next.events,
      );
    while (this.waiting.length && joins(this.waiting[0])) frames.push(this.waiting.shift());
    return frames;
  }

  #show(frames, length) {
    const { board, frame } = frames.at(-1);
    const events = frames.flatMap((each) => each.events);
    const numbered = frames.flatMap((each) =>
      each.events.map((event) => ({ ...event, frame: each.frame })),
    );
    this.shown = presentFrame(this.game, { board, events }, this.shown.board, length);
    this.frame = frame;
    this.history = [...this.history, ...numbered];
  }

  #release() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }
}

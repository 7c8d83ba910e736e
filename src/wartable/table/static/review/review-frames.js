/** The frames of a finished game, fetched a stretch at a time, and the one that is on show. */

import { announce } from "../kit/announce.js";
import { lengthOf, presentFrame, still } from "../match/playback.js";
import { textOf } from "../match/words.js";
import { request } from "../shell/api.js";
import { queryOf } from "../shell/routes.js";
import { reported } from "../shell/toast.js";

const STRETCH = 40;
const KEPT_STRETCHES = 12;
const SHORTEST_MILLISECONDS = 120;

const startsDecision = ({ by, to_move }) => to_move !== by && to_move !== "chance";

export class ReviewFrames {
  /** The number of the last frame, and of the one that is wanted, which `frame` soon becomes. */
  last = Infinity;
  at = 0;
  frame = null;
  /** The frames around it, and the events that led to it. */
  nearby = [];
  history = [];
  playing = false;
  /** Whose secrets are wanted, or null for whoever moved last, and whose are on show. */
  seat = null;
  viewer = 1;
  #stretches = new Map();
  #timer;

  constructor(id, game) {
    Object.assign(this, { id, game, onChange() {} });
  }

  async open(at) {
    await this.#stretch(0);
    await this.#show(at);
    return this;
  }

  jump = reported(async (at) => {
    this.pause();
    await this.#show(at);
  });

  /** Go to where the next decision begins, or with a `step` of -1 the one before. */
  leap = reported(async (step) => {
    let at = this.at + step;
    while (at > 0 && at < this.last && !startsDecision(await this.#frameAt(at))) at += step;
    await this.jump(at);
  });

  play = reported(async () => {
    this.playing = true;
    await this.#show(this.at < this.last ? this.at + 1 : 0);
    if (!this.playing || this.at === this.last) return this.pause();
    const length = Math.max(lengthOf(this.game, this.frame.events), SHORTEST_MILLISECONDS);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.play, length);
  });

  pause = () => {
    clearTimeout(this.#timer);
    this.playing = false;
    this.onChange();
  };

  lookAs(seat, at = this.at) {
    this.seat = seat;
    this.#stretches.clear();
    return this.jump(at);
  }

  async #show(wanted) {
    const at = Math.max(0, Math.min(wanted, this.last));
    const { seat } = this;
    this.at = at;
    this.onChange();
    const middle = Math.floor(at / STRETCH);
    const around = [middle - 1, middle, middle + 1].filter(
      (n) => n >= 0 && n * STRETCH <= this.last,
    );
    const nearby = (await Promise.all(around.map((index) => this.#stretch(index)))).flat();
    if (at !== this.at || seat !== this.seat) return;
    const [before, frame] = [this.frame, nearby[at - nearby[0].frame]];
    if (before?.frame === at - 1 && (seat ?? this.viewer) === this.viewer) {
      this.shown = presentFrame(this.game, frame, before.board, lengthOf(this.game, frame.events));
    } else {
      this.shown = still(frame.board);
      announce(`Move ${at} of ${this.last}. ${this.game.named(textOf(frame.events))}`);
    }
    this.history = nearby.flatMap((each) => (each.frame <= at ? each.events : []));
    const viewer = seat ?? nearby.findLast((each) => each.frame <= at && each.by > 0)?.by ?? 1;
    Object.assign(this, { frame, nearby, viewer });
    this.onChange();
  }

  async #frameAt(at) {
    return (await this.#stretch(Math.floor(at / STRETCH)))[at % STRETCH];
  }

  #stretch(index) {
    const stretch = this.#stretches.get(index) ?? this.#fetch(index);
    this.#stretches.delete(index);
    this.#stretches.set(index, stretch);
    const [oldest] = this.#stretches.keys();
    if (this.#stretches.size > KEPT_STRETCHES) this.#stretches.delete(oldest);
    return stretch;
  }

  async #fetch(index) {
    const query = queryOf({ first: index * STRETCH, count: STRETCH, seat: this.seat });
    try {
      const { frames, total } = await request(`/api/matches/${this.id}/review/frames${query}`);
      this.last = total;
      return frames;
    } catch (error) {
      this.#stretches.delete(index);
      throw error;
    }
  }
}

/** A tutorial's script, followed on a match. Its dice are "real": the script rolls them. */

import { Connection } from "../match/connection.js";
import { splitMoves } from "../match/words.js";
import { reported } from "../shell/toast.js";
import { startPractice } from "./practice.js";

const NO_LISTENER = { onState() {}, onDrop() {}, onRefusal() {} };
const NONE = [];

export class Lesson {
  index = 0;
  /** The moves left of this step's `play`, and then those that always play themselves. */
  #taught = [];
  #following = [];
  #queue = Promise.resolve();

  static async begin(game, script, onChange) {
    const { preset, options, moves, seat = 1 } = script;
    const settings = { game: game.name, preset, options, moves, dice: "real" };
    const { session, otherTokens } = await startPractice(game, settings, seat, onChange);
    const others = otherTokens.map((token) => new Connection(session.id, token, NO_LISTENER));
    const lesson = Object.assign(new Lesson(), { steps: script.step, session, others, onChange });
    lesson.turnTo(0);
    return lesson;
  }

  close() {
    this.session.close();
    for (const connection of this.others) connection.close();
  }

  get step() {
    return this.steps[this.index];
  }

  get finished() {
    return this.index === this.steps.length - 1 && !this.step.play;
  }

  /** The rest of the step, once the learner can make the first move of it. */
  get suggested() {
    const { state, legal } = this.session;
    return state.to_move === state.seat && legal.includes(this.#taught[0]) ? this.#taught : NONE;
  }

  turnTo(index) {
    this.index = index;
    this.#taught = splitMoves(this.step.play);
    this.#following = splitMoves(this.step.then);
    this.onChange();
    this.#queue = this.#queue.then(reported(() => this.#playOthers()));
  }

  /** Make the learner's moves, as far as they are the script's. */
  play = (...moves) => {
    const follow = async () => {
      for (const move of moves) {
        if (move !== this.#taught[0] || !(await this.session.play(move))) return false;
        this.#taught = this.#taught.slice(1);
        this.onChange();
        await this.#playOthers();
      }
      return true;
    };
    this.#queue = this.#queue.then(reported(follow));
    return this.#queue;
  };

  async #playOthers() {
    const { viewer } = this.session;
    while (this.#taught.length && viewer.latest.to_move !== viewer.latest.seat) {
      const [move, ...rest] = this.#taught;
      await this.#send(move);
      this.#taught = rest;
    }
    if (this.#taught.length) return this.onChange();
    for (const move of this.#following.splice(0)) await this.#send(move);
    if (!this.step.play || this.index === this.steps.length - 1) return;
    await this.session.rested();
    this.turnTo(this.index + 1);
  }

  async #send(move) {
    const { viewer } = this.session;
    await Promise.all(this.others.map((connection) => connection.refresh()));
    const mover = this.others.find(({ latest }) => latest.legal.includes(move)) ?? viewer;
    await mover.send(move);
    if (mover !== viewer) await viewer.refresh();
  }
}

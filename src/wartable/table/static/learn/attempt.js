/** One try at a puzzle. The table judges it: any win within the turn solves it. */

import { splitMoves } from "../match/words.js";
import { startPractice } from "./practice.js";

const HINTED_MOVES = 2;

export class Attempt {
  /** How far into the solution the hints have gone. */
  #hinted = 0;

  /** Set the puzzle up, with the first `ahead` moves of its solution made. */
  static async begin(game, puzzle, { ahead = 0, help }, onChange) {
    const solution = splitMoves(puzzle.solution);
    const played = solution.slice(0, ahead);
    const { preset, options } = puzzle;
    const moves = [...splitMoves(puzzle.moves), ...played];
    const settings = { game: game.name, preset, options, moves };
    const { session } = await startPractice(game, settings, null, onChange);
    const start = session.state.view.frames - ahead;
    const attempt = Object.assign(new Attempt(), { session, solution, played, start, onChange });
    if (help) attempt[help]();
    return attempt;
  }

  close() {
    this.session.close();
  }

  /** "solved", "shown" or "failed", once the board has shown it. */
  get result() {
    const { state, playback } = this.session;
    if (!playback.resting || state.to_move === state.seat) return null;
    if (!state.winners.includes(state.seat)) return "failed";
    return this.showing ? "shown" : "solved";
  }

  get #depth() {
    return this.session.viewer.latest.view.frames - this.start;
  }

  /** How many of the moves that stand are those of the solution. */
  get followed() {
    const stray = this.solution.findIndex((move, index) => move !== this.played[index]);
    return Math.min(stray < 0 ? this.solution.length - 1 : stray, this.#depth);
  }

  get onCourse() {
    return this.followed === this.#depth;
  }

  get suggested() {
    const open = this.onCourse && this.session.legal.length > 0;
    return open ? this.solution.slice(this.followed, this.#hinted) : [];
  }

  play = (...moves) => {
    this.played = [...this.played.slice(0, this.#depth), ...moves];
    return this.session.play(...moves);
  };

  hint() {
    this.#hinted = Math.max(this.#hinted, this.followed) + HINTED_MOVES;
    this.onChange();
  }

  async solve() {
    this.showing = true;
    this.#hinted = 0;
    await this.play(...this.solution.slice(this.followed));
  }
}

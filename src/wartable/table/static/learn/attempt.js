/**
 * One try at a puzzle, which the table judges. Any win within the turn solves it. If the puzzle is
 * to `defend`, so does any turn after which the table finds no forced win for the rival.
 */

import { splitMoves } from "../match/words.js";
import { request } from "../shell/api.js";
import { reported } from "../shell/toast.js";
import { startPractice } from "./practice.js";

const HINTED_MOVES = 2;

export class Attempt {
  /** How far into the solution the hints have gone. */
  #hinted = 0;
  #isSafe = false;

  /** Set the puzzle up, with the first `ahead` moves of its solution made. */
  static async begin(game, puzzle, { ahead = 0, help }, onChange) {
    const solution = splitMoves(puzzle.solution);
    const played = solution.slice(0, ahead);
    const { preset, options, source, defend } = puzzle;
    const moves = [...splitMoves(puzzle.moves), ...played];
    const position = source ? { source } : { game: game.name, preset, options, moves };
    const settings = { ...position, dice: "server" };
    const { session, otherTokens } = await startPractice(game, settings, null, onChange);
    const start = session.state.view.frames - (source ? 0 : ahead);
    if (source) await session.play(...played);
    const facts = { session, solution, played, start, defend, rival: otherTokens[0], onChange };
    const attempt = Object.assign(new Attempt(), facts);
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
    if (this.defend && !state.over && !this.#isSafe) return null;
    const holds = this.defend && !state.winners.length;
    if (!holds && !state.winners.includes(state.seat)) return "failed";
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

  play = async (...moves) => {
    this.played = [...this.played.slice(0, this.#depth), ...moves];
    const made = await this.session.play(...moves);
    const { over, to_move, seat } = this.session.viewer.latest;
    if (made && moves.length && this.defend && !over && to_move !== seat) await this.#reply();
    return made;
  };

  /** Ask the table for the rival's best, and play that out if it wins. */
  #reply = reported(async () => {
    const ask = (route, body) =>
      request(`${this.session.viewer.path}/${route}`, { body, token: this.rival });
    let { version, moves, wins } = await ask("hint", {});
    for (const move of wins ? moves : []) ({ version } = await ask("moves", { version, move }));
    this.#isSafe = !wins;
    this.onChange();
  });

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

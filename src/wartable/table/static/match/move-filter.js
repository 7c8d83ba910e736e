/**
 * Holds back a gesture that was meant for a position which has since gone.
 *
 * A quick player may run ahead of the table for as long as nothing happens but their own moves.
 * Once a die falls or the turn passes, a gesture that was made without seeing it is dropped. The
 * second half of a double tap has seen only what the first half saw, and may only repeat it.
 */

export class MoveFilter {
  /** The stretch of versions in which a connection was told of nothing but its own moves. */
  #quiet = null;
  /** The gesture that began the latest run of presses. */
  #first = null;

  /** Note a gesture as it is made, by `press` (see `currentPress`) or by the page itself. */
  begin(connection, moves, press) {
    const first = press?.again && this.#first?.press?.run === press.run ? this.#first : null;
    const seen = first ? first.seen : connection.state.version;
    const gesture = { connection, moves, press, first, seen };
    if (moves.length && !first) this.#first = gesture;
    return gesture;
  }

  /** Whether a gesture may be played, now that all those before it have been. */
  allows({ connection, moves, press, first, seen }) {
    const { version, legal, to_move } = connection.latest;
    if (!moves.length) return true;
    if (first && (first.connection !== connection || first.moves.join() !== moves.join())) {
      return false;
    }
    // Two equal dice are often typed in quickly, but two taps on a die are one.
    if (first && to_move === "chance" && !press.typed) return false;
    if (version === seen) return true;
    return (
      this.#isQuiet(connection, version) && this.#quiet.from <= seen && legal.includes(moves[0])
    );
  }

  /** Note that a move was made in the state `before`. */
  played(connection, before) {
    const after = connection.latest;
    const alone = after.to_move === before.to_move && after.view.frames <= before.view.frames + 1;
    const from = this.#isQuiet(connection, before.version) ? this.#quiet.from : before.version;
    this.#quiet = alone ? { connection, from, until: after.version } : null;
  }

  #isQuiet(connection, version) {
    return this.#quiet?.connection === connection && this.#quiet.until === version;
  }
}

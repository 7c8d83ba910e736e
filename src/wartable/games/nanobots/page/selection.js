/** What the player is in the middle of: the ship held, the size to dock, the question asked. */

import { announce, useEffect, useMemo, useRef, useState } from "/static/kit.js";
import { gathering, leadOf, offersBySpace, ordersFor } from "./offers.js";
import { summary } from "./words.js";

/** A tap on a friend could mean several things, so these always go through the menu. */
const ASKED_FIRST = ["eject", "shield", "detonate"];
/** After a move or a shift, these are played unasked when nothing else is left. */
const FORMALITIES = ["done", "halt"];

/** What may stand between a player and the end of the turn, the nearest to it first. */
const CLOSINGS = ["end", "release", "done", "halt"];

/** A state that is forgotten whenever `epoch` changes. */
function useWithin(epoch) {
  const [kept, keep] = useState({});
  return [kept.epoch === epoch ? kept.value : null, (value) => keep({ epoch, value })];
}

/** A function that ends the turn, finishing first whatever is under way; null if none can. */
function useEnding({ board, legal, play, beat }) {
  const [ending, setEnding] = useWithin(board.turn);
  const next = CLOSINGS.find((move) => legal.includes(move));
  useEffect(() => {
    if (!ending || !next) return;
    if (next === "end") setEnding(false);
    play(next).then((made) => made || setEnding(false));
  }, [ending, next, beat]);
  return next ? () => setEnding(true) : null;
}

export function useSelection(props) {
  const { board, legal, play, suggested, history, beat } = props;
  const [cargo, load] = useState({ size: 4, boost: false });
  const [wanted, want] = useWithin(board.turn);
  const [asked, ask] = useWithin(beat);
  const [studied, study] = useWithin(beat);
  const [note, say] = useWithin(beat);
  const [pointed, point] = useState(null);
  const endTurn = useEnding(props);
  const travelled = useRef(false);
  const held = legal.includes(`select ${wanted}`) && wanted in board.orders ? wanted : null;
  const boost = cargo.boost && board.boosts_left > 0;
  const offers = useMemo(
    () => offersBySpace(props, held, { ...cargo, boost }),
    [board, legal, held, cargo, suggested],
  );

  useEffect(() => {
    if (!legal.length || !travelled.current) return;
    const due = legal.length === 1 && FORMALITIES.includes(legal[0]);
    const timer = due && setTimeout(() => play(legal[0]), props.duration);
    travelled.current = false;
    return () => clearTimeout(timer);
  }, [beat, legal.length]);

  function give(moves) {
    want(null);
    ask(null);
    if (moves.length) play(...moves).then((made) => (travelled.current &&= made));
  }

  function take({ kind, moves, holds, boosted }) {
    const proposed = suggested[0] ?? "";
    if (proposed === `select ${holds}`) return give([proposed]);
    if (kind === "dock" && !legal.includes(moves[0]) && legal.length === 1)
      return say(`Choose size ${legal[0].split(" ")[2]} below, then tap the dock.`);
    travelled.current = kind === "move" || kind === "shift";
    give(moves);
    if (kind === "dock" && boosted) load({ ...cargo, boost: false });
    if (holds) {
      want(holds);
      announce(`Holding the ${summary(board, holds)}`);
    }
  }

  function drop() {
    want(null);
    ask(null);
    study(null);
  }

  function pick(name) {
    const choices = offers[name] ?? [];
    study(null);
    if (choices.length > 1 || ASKED_FIRST.includes(choices[0]?.kind)) return ask(name);
    if (choices.length) return take(choices[0]);
    drop();
    if (name === held || name === studied) return;
    if (!legal.length && board.ships[name]?.ready && board.on_turn === props.seat) want(name);
    else study(name);
  }

  const moving = board.cluster && !board.cluster.open;
  return {
    offers,
    endTurn,
    gathering: gathering(board, held),
    orders: ordersFor(props, held),
    held,
    actor: moving ? board.cluster.ships[leadOf(history)] : (held ?? board.selected),
    asked: asked in offers ? asked : null,
    regarded: asked ?? pointed ?? studied,
    cargo: { ...cargo, boost },
    note,
    load(change) {
      say(null);
      load({ ...cargo, ...change });
    },
    ask,
    drop,
    give,
    pick,
    point,
    take,
  };
}

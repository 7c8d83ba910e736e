/** What the player is in the middle of: the ship held, the size to dock, the drag, the question. */

import { announce, useEffect, useMemo, useRef, useState } from "/static/kit.js";
import { dropOffers, isMerge } from "./drags.js";
import { coversOf, docking, leadOf, mayHold, offersBySpace, ordersFor } from "./offers.js";
import * as plans from "./plans.js";
import { summary } from "./words.js";

/** A tap on a friend could mean several things, so these always go through the menu. */
const ASKED_FIRST = ["eject", "shield", "detonate"];
/** After a move or a shift, these are played unasked when nothing else is left. */
const FORMALITIES = ["done", "halt"];

/** A state that is forgotten whenever `epoch` changes. */
function useWithin(epoch) {
  const [kept, keep] = useState({});
  const now = useRef();
  now.current = epoch;
  return [kept.epoch === epoch ? kept.value : null, (value) => keep({ epoch: now.current, value })];
}

/** A function that runs plans one after another, each only in the turn in which it was asked for. */
function usePlans({ board, play, latest, confirm }) {
  const queue = useRef(Promise.resolve());
  return (plan, ...given) => {
    queue.current = queue.current.then(
      async () =>
        (await latest()).board.turn === board.turn && plan({ play, latest, confirm }, ...given),
    );
    return queue.current;
  };
}

/** Play the formality that follows a move. Gives a ref that is set when a ship is sent off. */
function useFormalities({ legal, play, beat, duration }) {
  const travelled = useRef(false);
  useEffect(() => {
    if (!legal.length || !travelled.current) return;
    const due = legal.length === 1 && FORMALITIES.includes(legal[0]);
    const timer = due && setTimeout(() => play(legal[0]), duration);
    if (due) travelled.current = false;
    return () => clearTimeout(timer);
  }, [beat, legal.length]);
  return travelled;
}

export function useSelection(props) {
  const { board, legal, play, suggested, history, beat } = props;
  const [chosen, choose] = useState({ size: 4, boost: false });
  const [wanted, want] = useWithin(board.turn);
  const [chosenTool, setTool] = useWithin(board.turn);
  const [asked, ask] = useWithin(beat);
  const [studied, study] = useWithin(beat);
  const [note, say] = useWithin(board.turn);
  const [pointed, point] = useState(null);
  const [drag, setDrag] = useState(null);
  const run = usePlans(props);
  const travelled = useFormalities(props);
  const held = mayHold(props, wanted) ? wanted : null;
  const joining = chosenTool === "cluster";
  const tool = chosenTool && (joining || coversOf(board, chosenTool).length) ? chosenTool : null;
  const cargo = { ...chosen, boost: chosen.boost && board.boosts_left > 0 };
  const offers = useMemo(
    () => offersBySpace(props, { held, cargo, tool }),
    [board, legal, held, chosen, tool, suggested],
  );

  function putDown() {
    for (const forget of [want, ask, study, say, setTool]) forget(null);
  }

  function give(moves) {
    putDown();
    travelled.current = /^(move|shift) /.test(moves.at(-1));
    return play(...moves);
  }

  function hold({ moves, holds }) {
    const proposed = suggested[0] ?? "";
    if (proposed === `select ${holds}` && !joining) return give([proposed]);
    travelled.current = false;
    if (moves.length) play(...moves);
    for (const forget of [ask, say]) forget(null);
    want(holds);
    announce(`Holding the ${summary(board, holds)}`);
  }

  function take(offer) {
    const { kind, moves, boosted } = offer;
    if (offer.holds) return hold(offer);
    if (offer.cover) return run(plans.raiseCovers, [offer.cover]);
    if (kind === "dock" && !legal.includes(moves[0]) && legal.length === 1)
      return say(`Choose size ${legal[0].split(" ")[2]} below, then tap the dock.`);
    if (kind === "dock" && boosted) choose({ ...chosen, boost: false });
    return give(moves);
  }

  function pick(name, { again }) {
    const choices = offers[name] ?? [];
    if (again && choices[0]?.kind !== "shoot") return;
    study(null);
    if (choices.length > 1 || ASKED_FIRST.includes(choices[0]?.kind))
      return ask({ space: name, choices });
    if (choices.length) return take(choices[0]);
    putDown();
    if (name === held || name === studied) return;
    if (!legal.length && board.ships[name]?.ready && board.on_turn === props.seat) want(name);
    else study(name);
  }

  /** With a ship on a dock in hand, a size refills it. Otherwise it is the size to dock next. */
  function pickSize(size) {
    const refill = `fill ${held} ${size}`;
    if (legal.includes(refill)) return give([refill]);
    putDown();
    choose({ ...chosen, size });
  }

  function draggable(name) {
    const joined = board.phase === "join" && board.cluster.ships.includes(name);
    const inHand =
      legal.length > 0 && (!tool || joining) && (joined || name === (held ?? board.selected));
    return inHand || Boolean(offers[name]?.some(({ kind, holds }) => holds || kind === "dock"));
  }

  function dragOver(trail) {
    const [first] = trail;
    const taking = !drag && offers[first]?.find(({ holds }) => holds);
    if (taking) hold(taking);
    setDrag({ trail });
  }

  async function dropShip(table, trail) {
    const now = await table.latest();
    if (joining) {
      putDown();
      travelled.current = true;
      return plans.cluster(table, trail);
    }
    if (isMerge(now.board, trail)) return mergeAndHold(plans.merge(table, trail), trail.at(-1));
    const choices = dropOffers(now, trail);
    if (choices.length > 1) ask({ space: trail.at(-1), choices });
    else if (choices[0]?.kind === "eject")
      return mergeAndHold(give(choices[0].moves), trail.at(-1));
    else if (choices.length) await give(choices[0].moves);
    return choices.length > 0 || trail.length === 1;
  }

  async function mergeAndHold(merging, receiver) {
    const merged = await merging;
    if (merged) want(receiver);
    return merged;
  }

  async function drop(trail) {
    setDrag(null);
    if (!trail) return;
    const isShip = trail[0] in board.ships;
    // A drag that leaves the docks was most likely meant to pan the board.
    if (!isShip && offers[trail.at(-1)]?.[0].kind !== "dock") return;
    const docksIn = (now) => docking(now, { ...cargo, boost: false });
    const done = await (isShip ? run(dropShip, trail) : run(plans.dockAlong, trail, docksIn));
    if (!done) say("The rules do not allow all of that drag.");
  }

  /** Handlers for dragging a `token` from the bar: a `size` to a dock, or a `cover` to a ship. */
  const carrying = (token) => ({
    onDrag(trail) {
      if (!drag) putDown();
      if (token.size) choose({ ...chosen, ...token });
      else setTool(token.cover);
      setDrag({ trail: trail.slice(-1), token });
    },
    onDrop(trail) {
      setDrag(null);
      setTool(null);
      const space = trail?.at(-1);
      if (token.cover) return offers[space] && take(offers[space][0]);
      if (!space) return;
      choose({ ...token, boost: false });
      run(plans.loadSpace, space, { ...cargo, ...token });
    },
  });

  const moving = board.cluster && !board.cluster.open;
  return {
    offers,
    orders: ordersFor(props, held),
    held,
    actor: moving ? board.cluster.ships[leadOf(history)] : (held ?? board.selected),
    asked: legal.length ? asked : null,
    regarded: drag?.trail.at(-1) ?? asked?.space ?? pointed ?? studied,
    cargo,
    drag,
    tool,
    note,
    ask,
    carrying,
    draggable,
    dragOver,
    drop,
    give,
    pick,
    pickSize,
    point,
    putDown,
    take,
    run(...plan) {
      putDown();
      travelled.current = false;
      return run(...plan);
    },
    toggleBooster: () => choose({ ...chosen, boost: !cargo.boost }),
    toggleTool(name) {
      if (name !== "cluster") want(null);
      setTool(name === tool ? null : name);
    },
  };
}

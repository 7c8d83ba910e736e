/** Hints and the coach. */

import { announce } from "../kit/announce.js";
import { Button } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useMemo, useRef, useState } from "../kit/preact.js";
import { inputCount } from "../kit/taps.js";
import { Confirm } from "../shell/dialog.js";
import { Spinner } from "../shell/loading.js";
import { savedMatch, saveMatch } from "../shell/saved-matches.js";
import { toast } from "../shell/toast.js";
import { Moves } from "./log.js";

const NONE = [];

/** Bring up a card that has just been asked for: on a phone it may open below the screen. */
const showCard = (card) => card && queueMicrotask(() => card.scrollIntoView({ block: "nearest" }));

/** The expert's moves, and the `steps` that tell them. They last while the player follows them. */
export function useHint(session) {
  const [hint, setHint] = useState(null);
  const following = useRef(false);
  const { viewer, game } = session;
  const stands = (given) => given?.connection === viewer && given.version === viewer.latest.version;
  const follows = (given, moves) =>
    moves.every((move, at) => move === given.moves[given.made + at]);

  async function ask() {
    await session.play();
    if (!viewer.latest.legal.length) return;
    const { version, moves, text, steps = NONE } = await viewer.ask("hint");
    setHint({ connection: viewer, version, moves, steps, made: 0 });
    announce(`Hint: ${text ?? `${moves.map(game.phrase).join(", ")}.`}`);
  }

  async function play(...moves) {
    following.current = stands(hint) && follows(hint, moves);
    const made = await session.play(...moves);
    following.current = false;
    const follow = (given) =>
      given && follows(given, moves)
        ? { ...given, version: viewer.latest.version, made: given.made + moves.length }
        : null;
    if (made) setHint(follow);
    return made;
  }

  const current = hint && session.legal.length > 0 && stands(hint);
  const moves = useMemo(() => (current ? hint.moves.slice(hint.made) : NONE), [current, hint]);
  const steps = current ? hint.steps.filter(({ until }) => until > hint.made) : NONE;
  return { moves, steps, ask, play, following };
}

export function Hint({ game, hint: { moves, steps = NONE, play }, most }) {
  if (!moves.length) return null;
  return html`<div class="card advice hint" ref=${showCard}>
    <${Icon} name="hint" />
    ${
      steps.length
        ? html`<ol class="hint-steps" tabindex="0" aria-label="Hint">${steps.map(({ text }) => html`<li>${text}</li>`)}</ol>`
        : html`<${Moves} game=${game} moves=${moves} most=${most} />`
    }
    <${Button} class="small" onClick=${() => play(...moves)}>Play it<//>
  </div>`;
}

/** Asks for advice one request at a time, and so never about a position that has been left. */
class Coach {
  #last = Promise.resolve(null);

  adviceFor(connection) {
    this.#last = this.#last.then(async (known) => {
      const { version, legal, to_move } = connection.latest;
      if (known?.connection === connection && known.version === version) return known;
      if (!legal.length || to_move === "chance") return known;
      try {
        return { ...(await connection.ask("coach")), connection };
      } catch (error) {
        if (connection.latest.version === version) toast(error.message);
        return known;
      }
    });
    return this.#last;
  }
}

/** The coach's advice on the viewer's position, and the question that it asks before a blunder. */
export function useCoach(session, hint) {
  const { id, game, state, viewer } = session;
  const offered = game.offers.includes("coach") && state.hints;
  const [wanted, setWanted] = useState(() => savedMatch(id).coached ?? []);
  const [advice, setAdvice] = useState(null);
  const [question, setQuestion] = useState(null);
  const coach = useRef(new Coach()).current;
  const excused = useRef(null);
  const on = offered && wanted.includes(state.seat);
  const deciding = session.legal.length > 0 && state.to_move !== "chance";
  const fresh = on && deciding && advice?.connection === viewer && advice.version === state.version;

  useEffect(() => {
    const named = (found) => found && { ...found, text: session.game.named(found.text) };
    if (on && deciding) coach.adviceFor(viewer).then(named).then(setAdvice);
  }, [on, deciding, viewer, state.version]);
  useEffect(() => {
    if (fresh) announce(`Coach: ${advice.text}`);
  }, [fresh && advice.text]);

  /** Whether to make this move. One answer stands for all the moves of a gesture. */
  session.guard = async (connection, move) => {
    if (!on || hint.following.current || excused.current === inputCount()) return true;
    // Moves that name nothing are those that close something. Others seldom wait for the coach.
    if (advice && move.includes(" ") && !advice.warns_before?.includes(move)) return true;
    const { version, warning, warns_before } = (await coach.adviceFor(connection)) ?? {};
    if (version !== connection.latest.version || !warning || !warns_before?.includes(move))
      return true;
    const sure = await new Promise((answer) =>
      setQuestion({ warning: session.game.named(warning), answer }),
    );
    setQuestion(null);
    if (sure) excused.current = inputCount();
    return sure && version === connection.latest.version;
  };

  /** Ask now about the move that a gesture will end with, before any of it is sent. */
  async function confirm(move) {
    await session.play();
    return session.guard(viewer, move);
  }

  function toggle() {
    const seats = on ? wanted.filter((seat) => seat !== state.seat) : [...wanted, state.seat];
    saveMatch(id, { coached: seats });
    setWanted(seats);
    if (!on) requestAnimationFrame(() => showCard(document.querySelector(".advice.coach")));
  }

  const own = advice?.connection === viewer ? advice : null;
  return {
    offered,
    on,
    toggle,
    confirm,
    deciding,
    fresh,
    question,
    advice: own,
    marks: (fresh && advice.marks) || NONE,
  };
}

export function CoachCard({ coach: { on, advice, fresh, deciding, question } }) {
  if (!on) return null;
  const waiting = deciding ? "Looking at the position…" : "The coach speaks when it is your move.";
  const shown = deciding && advice;
  return html`<div class="card advice coach" aria-busy=${String(deciding && !fresh)}>
    ${deciding && !fresh ? html`<${Spinner} />` : html`<${Icon} name="coach" />`}
    <p>${shown ? shown.text : waiting}</p>
    ${
      question &&
      html`<${Confirm} title="Are you sure?" yes="Play it anyway" no="Let me think" onAnswer=${question.answer}>
        ${question.warning}
      <//>`
    }
  </div>`;
}

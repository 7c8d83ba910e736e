/** Hints and the coach. */

import { announce } from "../kit/announce.js";
import { Button } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useRef, useState } from "../kit/preact.js";
import { Confirm } from "../shell/dialog.js";
import { Spinner } from "../shell/loading.js";
import { savedMatch, saveMatch } from "../shell/saved-matches.js";
import { toast } from "../shell/toast.js";
import { Moves } from "./log.js";

const NONE = [];

/** Bring up a card that has just been asked for: on a phone it may open below the screen. */
const showCard = (card) => card && queueMicrotask(() => card.scrollIntoView({ block: "nearest" }));

/** The expert's moves. They stay on offer for as long as the player follows them. */
export function useHint(session) {
  const [hint, setHint] = useState(null);
  const { viewer } = session;
  const stands = (given) => given?.connection === viewer && given.version === viewer.latest.version;

  async function ask() {
    await session.play();
    if (!viewer.latest.legal.length) return;
    const { version, moves } = await viewer.ask("hint");
    setHint({ connection: viewer, version, moves });
    announce(`Hint: ${moves.map(session.game.phrase).join(", ")}.`);
  }

  async function play(...moves) {
    const made = await session.play(...moves);
    const follow = (given) => {
      if (!given || moves.some((move, index) => move !== given.moves[index])) return null;
      return { ...given, version: viewer.latest.version, moves: given.moves.slice(moves.length) };
    };
    if (made) setHint(follow);
    return made;
  }

  const current = hint && session.legal.length > 0 && stands(hint);
  return { moves: current ? hint.moves : NONE, ask, play };
}

export function Hint({ game, hint, most }) {
  if (!hint.moves.length) return null;
  return html`<div class="card advice hint" ref=${showCard}>
    <${Icon} name="hint" />
    <${Moves} game=${game} moves=${hint.moves} most=${most} />
    <${Button} class="small" onClick=${() => hint.play(...hint.moves)}>Play it<//>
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
export function useCoach(session) {
  const { id, game, state, viewer } = session;
  const offered = game.offers.includes("coach") && state.hints;
  const [wanted, setWanted] = useState(() => savedMatch(id).coached ?? []);
  const [advice, setAdvice] = useState(null);
  const [question, setQuestion] = useState(null);
  const coach = useRef(new Coach()).current;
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

  session.guard = async (connection, move) => {
    if (!on || (advice && !advice.warns_before?.includes(move))) return true;
    const { version, warning, warns_before } = (await coach.adviceFor(connection)) ?? {};
    if (version !== connection.latest.version || !warning || !warns_before?.includes(move))
      return true;
    const sure = await new Promise((answer) =>
      setQuestion({ warning: session.game.named(warning), answer }),
    );
    setQuestion(null);
    return sure && version === connection.latest.version;
  };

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

import { classes } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { ActionButton } from "../shell/fields.js";
import { counted, nameOf } from "./words.js";

function whereabouts({ claimed, arrived, present }, held) {
  if (!arrived) return "has yet to join";
  if (!claimed) return "seat open";
  return !present && !held && "away";
}

/** What is worth knowing of a seat, in a few words each. */
function notesOn(seat, { held, over }) {
  const person = !seat.bot || seat.stand_in;
  return [
    nameOf(seat) !== seat.title && seat.title,
    held && "you",
    person && !over && !seat.resigned && whereabouts(seat, held),
    seat.resigned && (seat.timed_out ? "ran out of time" : "resigned"),
    seat.stand_in && `${seat.bot} bot standing in`,
    seat.hints > 0 && counted(seat.hints, "hint"),
    seat.coached && "coached",
  ].filter(Boolean);
}

const isAwaited = ({ bot, claimed, arrived }) => !bot && !(claimed && arrived);

function SeatAction({ session, seat }) {
  const { state, viewer } = session;
  const own = session.connectionOf(seat.seat);
  if (state.over || !state.seat || seat.resigned) return null;
  if (own || seat.bot || !seat.absent || state.proposal) return null;
  const replace = () => session.propose(viewer, "replace", { seat: seat.seat });
  return html`<${ActionButton} class="small" action=${replace}>Hand to a bot<//>`;
}

export function Players({ session }) {
  const { game, state, caughtUp } = session;
  const remarks = [
    state.spectators > 0 && `${state.spectators} watching`,
    !state.seat && "you are a spectator",
    state.clock?.left === null &&
      !state.over &&
      state.seats.some(isAwaited) &&
      "the clock starts when all have joined",
    !state.clock && state.pace === "slow" && "a slow game",
    state.dice === "real" && "real dice",
    state.scripted && "dice set in advance",
    state.start > 0 && `begun after move ${state.start}`,
  ].filter(Boolean);
  return html`<div class="card players">
    <ul aria-label="Players">
      ${state.seats.map((seat) => {
        const moving = caughtUp && !session.curtained && state.to_move === seat.seat;
        const won = caughtUp && state.winners.includes(seat.seat);
        const notes = notesOn(seat, {
          held: session.holds(seat.seat) && !session.shared,
          over: state.over,
        });
        return html`<li key=${seat.seat} class=${classes(moving && "moving")} data-seat=${seat.seat}>
          <span class="avatar" style=${{ "--colour": game.colourOf(seat.seat) }}>
            <${Icon} name=${seat.bot ? "bot" : "person"} />
          </span>
          <span class="player-words">
            <bdi class="player-name">${nameOf(seat)}</bdi>
            <small class="muted">${notes.join(" · ")}</small>
          </span>
          <${SeatAction} session=${session} seat=${seat} />
          ${moving && html`<span class="badge accent">To move</span>`}
          ${won && html`<span class="badge good">Won</span>`}
        </li>`;
      })}
    </ul>
    ${remarks.length > 0 && html`<p class="remarks muted">${remarks.join(" · ")}</p>`}
  </div>`;
}

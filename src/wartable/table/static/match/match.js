/** The screen of a match. */

import { trySync } from "../devices/player.js";
import { announce } from "../kit/announce.js";
import { Button } from "../kit/buttons.js";
import { html, useEffect, useRef, useState } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { ActionButton } from "../shell/fields.js";
import { loadGame } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { savedMatch, savedMatches, saveMatch, tokensFor } from "../shell/saved-matches.js";
import { useStored } from "../shell/stored.js";
import { useTitle } from "../shell/tab.js";
import { CoachCard, Hint, useCoach, useHint } from "./advice.js";
import { BetweenTurns, useAwakeWhileLive } from "./between-turns.js";
import { BoardScreen } from "./board-screen.js";
import { Curtain } from "./curtain.js";
import { DicePad } from "./dice-pad.js";
import { usePast } from "./earlier-position.js";
import { Ending } from "./ending.js";
import { Join } from "./join.js";
import { Log } from "./log.js";
import { Menu, Resign } from "./menu.js";
import { loadMissed, useMissedTurns } from "./missed-turns.js";
import { Players } from "./players.js";
import { Proposal } from "./proposal.js";
import { useSession } from "./session.js";
import { InviteDialog, openSeats } from "./sharing.js";
import { LiveStage } from "./stage.js";
import { Status } from "./status.js";
import { counted, marksOf, nameOf } from "./words.js";

const HINTED_MOVES_SHOWN = 5;

function useArrivals({ seats }) {
  const before = useRef(seats);
  useEffect(() => {
    for (const [index, seat] of seats.entries()) {
      const was = before.current[index];
      if (seat.claimed && !was.claimed) announce(`${nameOf(seat)} has joined.`);
      if (seat.resigned && !was.resigned) announce(`${nameOf(seat)} has resigned.`);
      else if (seat.stand_in && !was.stand_in) announce(`A bot now plays for ${nameOf(seat)}.`);
    }
    before.current = seats;
  }, [seats]);
}

function Tools({ session, hint, coach, open }) {
  const { state, curtained, undoer } = session;
  const seat = state.seats[state.seat - 1];
  const playing = seat && !state.over && !seat.resigned && !curtained;
  const mustAsk =
    undoer?.state.undo === "ask" &&
    state.seats.some((other) => !other.bot && !session.holds(other.seat));
  return html`<div class="tools" role="group" aria-label="Tools">
    ${
      playing && [
        html`<${ActionButton} icon="undo" hotkey="u" disabled=${!undoer || Boolean(state.proposal)} action=${() => session.undo()}>
          ${mustAsk ? "Ask to undo" : "Undo"}
        <//>`,
        state.hints &&
          html`<${ActionButton} icon="hint" hotkey="?" disabled=${!coach.deciding} action=${hint.ask}>Hint<//>`,
        coach.offered &&
          html`<${Button} icon="coach" pressed=${coach.on} onClick=${coach.toggle}>Coach<//>`,
        html`<${Button} icon="flag" onClick=${() => open(Resign)}>Resign<//>`,
      ]
    }
    <${Button} icon="more" disabled=${curtained} onClick=${() => open(Menu)}>More<//>
  </div>`;
}

function Seated({ session, missed }) {
  const { game, state, playback, legal, curtained } = session;
  const hint = useHint(session);
  const coach = useCoach(session);
  const past = usePast(session);
  const invites = openSeats(state);
  const [inviting, setInviting] = useState(true);
  const [shown, show] = useState({});
  useArrivals(state);
  useMissedTurns(session, missed);
  useAwakeWhileLive(session);
  useTitle(game.title, Boolean(session.mover));
  useEffect(() => {
    if (playback.oldest > 1) session.loadEarlier().catch(() => {});
  }, [playback, state.view.rewinds]);

  const marks = [...marksOf(hint.moves.slice(0, 1), game.variant.layout), ...coach.marks];
  const stage = curtained
    ? html`<${Curtain} session=${session} />`
    : html`<${LiveStage} session=${session} play=${hint.play} marks=${marks} suggested=${hint.moves} ...${past.props} />`;
  const lead = html`<${Status} session=${session} coach=${coach} past=${past} />
    ${state.trouble && html`<p class="notice bad" role="alert">${state.trouble}</p>`}
    ${state.to_move === "chance" && legal.length > 0 && html`<${DicePad} results=${legal} play=${session.play} />`}
    <${Proposal} session=${session} />
    <${BetweenTurns} session=${session} />
    ${state.over && playback.resting && html`<${Ending} session=${session} />`}
    ${
      invites.length > 0 &&
      html`<${Button} icon="link" onClick=${() => setInviting(true)}>Invite: ${counted(invites.length, "seat")} open<//>`
    }`;

  return html`<${BoardScreen} game=${game} lead=${lead} stage=${stage}>
    <${Tools} session=${session} hint=${hint} coach=${coach} open=${(Dialog) => show({ Dialog })} />
    ${!curtained && !state.over && html`<${Hint} game=${game} hint=${hint} most=${HINTED_MOVES_SHOWN} /><${CoachCard} coach=${coach} />`}
    <${Players} session=${session} />
    ${!curtained && html`<${Log} session=${session} past=${past} />`}
    ${shown.Dialog && !curtained && html`<${shown.Dialog} session=${session} onClose=${() => show({})} />`}
    ${inviting && invites.length > 0 && html`<${InviteDialog} state=${state} onClose=${() => setInviting(false)} />`}
  <//>`;
}

function Connected({ id, game, missed }) {
  useStored(savedMatches);
  const session = useSession(id, game, tokensFor(id));
  if (session.failure || !session.ready) return html`<${Loading} error=${session.failure} />`;
  return html`<${Seated} session=${session} missed=${missed} />`;
}

/** A match as a spectator knows it, and its game, ready to be drawn. */
export async function loadMatch(id) {
  const state = await request(`/api/matches/${id}`);
  return { state, game: await loadGame(state.game, state) };
}

/** The same for a player who comes back, perhaps to a seat that another of their devices took. */
async function loadForReturn(id) {
  if (!tokensFor(id).length) await trySync();
  if (savedMatch(id).removed) saveMatch(id, { removed: undefined });
  const [match, missed] = await Promise.all([loadMatch(id), loadMissed(id)]);
  return { ...match, missed };
}

export function Match({ parts: [id], query: { invite } }) {
  const { value, error } = useLoad(() => (invite ? loadMatch(id) : loadForReturn(id)), []);
  if (!value) return html`<${Loading} error=${error} />`;
  return invite
    ? html`<${Join} ...${value} invite=${invite} />`
    : html`<${Connected} id=${id} game=${value.game} missed=${value.missed} />`;
}

/** The screen of a match. */

import { trySync } from "../devices/player.js";
import { Button } from "../kit/buttons.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { TutorialOffer } from "../learn/tutorial-offer.js";
import { request } from "../shell/api.js";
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
import { loadMissed, useMissedTurns } from "./missed-turns.js";
import { LinkRequests } from "./new-link.js";
import { useNotices } from "./notices.js";
import { Players } from "./players.js";
import { Proposal } from "./proposal.js";
import { useSession } from "./session.js";
import { InviteDialog, openSeats } from "./sharing.js";
import { LiveStage } from "./stage.js";
import { StandInNotice } from "./stand-in-notice.js";
import { Status } from "./status.js";
import { Tools } from "./tools.js";
import { counted, marksOf } from "./words.js";

const HINTED_MOVES_SHOWN = 5;

function Seated({ session, missed }) {
  const { game, state, playback, legal, curtained } = session;
  const hint = useHint(session);
  const coach = useCoach(session, hint);
  const past = usePast(session);
  const invites = openSeats(state);
  const [inviting, setInviting] = useState(invites.length > 0);
  const [shown, show] = useState({});
  useNotices(session);
  useMissedTurns(session, missed);
  useAwakeWhileLive(session);
  useTitle(game.title, Boolean(session.mover));
  useEffect(() => {
    if (playback.oldest > 1) session.loadEarlier().catch(() => {});
  }, [playback, state.view.rewinds]);

  const planned = hint.steps.flatMap((step) => step.marks);
  const next = marksOf(hint.moves.slice(0, 1), game.variant.layout);
  const marks = [...next, ...(planned.length ? planned : coach.marks)];
  const stage = curtained
    ? html`<${Curtain} session=${session} />`
    : html`<${LiveStage} session=${session} play=${hint.play} confirm=${coach.confirm} marks=${marks} suggested=${hint.moves} ...${past.props} />`;
  const lead = html`<${Status} session=${session} coach=${coach} past=${past} />
    ${state.trouble && html`<p class="notice bad" role="alert">${state.trouble}</p>`}
    ${state.queued && html`<p class="notice" role="status">The table is busy with other games, so this bot is waiting for its turn to think.</p>`}
    ${state.to_move === "chance" && legal.length > 0 && html`<${DicePad} results=${legal} play=${session.play} />`}
    <${StandInNotice} session=${session} />
    <${TutorialOffer} session=${session} />
    <${Proposal} session=${session} />
    <${LinkRequests} session=${session} />
    ${session.peeking && html`<${Button} icon="eye" onClick=${() => session.dropCurtain()}>Draw the curtain again<//>`}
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
    ${inviting && invites.length > 0 && !shown.Dialog && html`<${InviteDialog} session=${session} onClose=${() => setInviting(false)} />`}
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

export function Match({ parts: [id], query: { invite, moving } }) {
  const { value, error } = useLoad(() => (invite ? loadMatch(id) : loadForReturn(id)), []);
  if (!value) return html`<${Loading} error=${error} />`;
  return invite
    ? html`<${Join} ...${value} invite=${invite} moving=${moving} />`
    : html`<${Connected} id=${id} game=${value.game} missed=${value.missed} />`;
}

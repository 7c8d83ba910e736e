/** The TV page. It always connects as a spectator, even in a browser that holds a seat. */

import { Button, classes } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { Clock } from "../match/clock.js";
import { FrameEvents } from "../match/log.js";
import { loadMatch } from "../match/match.js";
import { useSession } from "../match/session.js";
import { publish } from "../match/sharing.js";
import { LiveStage } from "../match/stage.js";
import { describe, useStatusAnnouncements } from "../match/status.js";
import { namesOf } from "../match/words.js";
import { useAwake } from "../shell/awake.js";
import { CodeForm } from "../shell/code-form.js";
import { Loading, useLoad } from "../shell/loading.js";
import { go, links } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { matchOfCode, tvCodes } from "./code.js";

const NO_TOKENS = [];
const FRAMES_TOLD = 3;
/** The result stays up at least this long, however soon a rematch is made. */
const RESULT_MILLISECONDS = 4000;

const isFree = ({ claimed, bot }) => !claimed && !bot;

function Invitation({ code, free }) {
  const { value } = useLoad(() => publish(links.sit(code)), [code]);
  if (!value) return null;
  if (!value.reachable) {
    return html`<p class="notice">
      Phones cannot reach this table. Start it again with <code class="whole">wartable serve --lan</code>.
    </p>`;
  }
  return html`<figure class="tv-invitation" data-link=${value.link}>
    <img src=${value.code} alt="A QR code that gives a free seat" />
    <figcaption>Scan to take ${free > 1 ? "a seat" : "the last seat"}</figcaption>
  </figure>`;
}

/** Whose turn is on show. The name has a line of its own, so that nothing below it jumps. */
function Headline({ session: { state, playback, caughtUp }, status: { headline, tone } }) {
  const acting = playback.shown.events.find(({ seat }) => Number.isInteger(seat))?.seat;
  const name = namesOf(state.seats)[(caughtUp ? state.to_move : acting) - 1];
  return name && tone !== "offline"
    ? html`<h1><bdi>${name}</bdi> ${caughtUp ? "to move" : "is playing"}</h1>`
    : html`<h1 class=${tone}>${headline}</h1>`;
}

function Seats({ session: { game, state, viewer, caughtUp } }) {
  const names = namesOf(state.seats);
  return html`<ul class="tv-seats" aria-label="Players">
    ${state.seats.map((seat) => {
      const moving = caughtUp && state.to_move === seat.seat;
      const note = [
        state.winners.includes(seat.seat) && caughtUp && html`<${Icon} name="trophy" />`,
        seat.resigned ? "resigned" : seat.out ? "out" : seat.stand_in && "bot",
      ];
      const clock = state.clock && !state.over && !seat.bot && seat.claimed && !seat.out;
      const own = { ...state.clock, left: state.to_move === seat.seat ? state.clock?.left : null };
      return html`<li key=${seat.seat} class=${classes(moving && "moving", isFree(seat) && "free")}
        style=${{ "--colour": game.colourOf(seat.seat) }} aria-current=${moving ? "true" : undefined}>
        <bdi>${isFree(seat) ? `${seat.title} is free` : names[seat.seat - 1]}</bdi>
        <small>${note}</small>
        ${clock && html`<${Clock} clock=${own} since=${viewer.receivedAt} />`}
      </li>`;
    })}
  </ul>`;
}

/** The latest moves, the newest first. Older ones give way when there is no room. */
function LastMoves({ session: { game, playback } }) {
  const events = playback.history.slice(-40);
  const frames = [...new Set(events.map(({ frame }) => frame))].slice(-FRAMES_TOLD).reverse();
  return html`<ol class="tv-moves" aria-label="Last moves" reversed>
    ${frames.map((number) => html`<li key=${number}><${FrameEvents} game=${game} events=${events.filter(({ frame }) => frame === number)} /></li>`)}
  </ol>`;
}

function useFollowing({ id, state, playback }) {
  const ended = state.over && playback.resting;
  const [resultShown, setResultShown] = useState(Boolean(state.rematch));
  useEffect(() => {
    const timer = ended && setTimeout(() => setResultShown(true), RESULT_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [ended]);
  useEffect(() => {
    if (!state.rematch || !resultShown) return;
    tvCodes.put(state.rematch, tvCodes.at(id) ?? undefined);
    go(links.tv(state.rematch), { replace: true });
  }, [state.rematch, resultShown]);
}

function Controls({ id }) {
  const fill = () => document.documentElement.requestFullscreen().catch(() => {});
  return html`<div class="tv-controls">
    ${document.fullscreenEnabled && html`<${Button} class="small tv-fill" icon="fit" hotkey="f" onClick=${fill}>Full screen<//>`}
    <a class="button small" href=${links.match(id)} onClick=${() => document.fullscreenElement && document.exitFullscreen()}>Leave the TV page</a>
  </div>`;
}

function Showing({ session }) {
  const { id, game, state, playback } = session;
  const status = describe(session);
  const free = state.over ? 0 : state.seats.filter(isFree).length;
  const code = free > 0 && tvCodes.at(id);
  useTitle(`${game.title} on the TV`);
  useStatusAnnouncements(status);
  useFollowing(session);
  useAwake(true, `${state.version} ${free}`);
  const ended = state.over && playback.resting;
  return html`<div class=${classes("tv", state.view.frames > 0 && "under-way")}>
    <${LiveStage} session=${session} />
    <div class="tv-side">
      ${code ? html`<${Invitation} code=${code} free=${free} />` : html`<${Headline} session=${session} status=${status} />`}
      <${Seats} session=${session} />
      ${ended ? html`<p class="tv-result">${status.detail}</p>` : html`<${LastMoves} session=${session} />`}
      <${Controls} id=${id} />
    </div>
  </div>`;
}

function Connected({ id, game }) {
  const session = useSession(id, game, NO_TOKENS);
  if (session.failure || !session.ready) return html`<${Loading} error=${session.failure} />`;
  return html`<${Showing} session=${session} />`;
}

async function tuneIn(code) {
  const id = await matchOfCode(code);
  tvCodes.put(id, code.normalize("NFKC").replace(/[^\w-]/g, ""));
  go(links.tv(id), { replace: true });
}

function AskForCode() {
  useTitle("Round a TV");
  return html`<div class="sheet narrow">
    <div class="card stack">
      <h1>Show a game on this screen</h1>
      <p>Whoever set the game up finds its code under More, Show on a TV.</p>
      <${CodeForm} label="Code for the TV" onCode=${tuneIn}>Show the game<//>
    </div>
  </div>`;
}

export function Tv({ parts: [id], query: { code } }) {
  const { value, error } = useLoad(() => (code ? tuneIn(code) : id && loadMatch(id)), []);
  if (!id && !code) return html`<${AskForCode} />`;
  return value
    ? html`<${Connected} id=${id} game=${value.game} />`
    : html`<${Loading} error=${error} />`;
}

/** The list of this browser's matches: each with its position, its players and what it waits for. */

import { Button, classes, IconButton } from "../kit/buttons.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../kit/preact.js";
import { ago, listed, nameOf, namesOf, spellTime, withNames } from "../match/words.js";
import { request, requestBlob } from "../shell/api.js";
import { ActionButton } from "../shell/fields.js";
import { useLoad } from "../shell/loading.js";
import { go, links } from "../shell/routes.js";
import { holdSeats, savedMatch, saveMatch } from "../shell/saved-matches.js";
import { Cover } from "./cover.js";
import { inWords } from "./option-controls.js";
import { callOf, isFinished } from "./summaries.js";

const FIRST_SHOWN = 6;
const LOW_SHARE_OF_CLOCK = 1 / 8;
const STARTED = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "numeric",
});

let lastPicture = Promise.resolve();

/** One at a time, since a worker draws them, and a browser has few connections for all else. */
function loadPicture(id) {
  const load = () => requestBlob(`/api/matches/${id}/picture.svg`).then(URL.createObjectURL);
  lastPicture = lastPicture.then(load, load);
  return lastPicture;
}

/** The position as a spectator sees it, so that the home page never shows a secret. */
function Position({ game, match: { id, frames, updated } }) {
  const { value } = useLoad(() => loadPicture(id), [frames, updated], URL.revokeObjectURL);
  const [address, setAddress] = useState(null);
  useEffect(() => {
    if (value) setAddress(value);
  }, [value]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return html`<div class="match-position">
    ${address ? html`<img src=${address} alt="" />` : html`<${Cover} game=${game} />`}
  </div>`;
}

function standing(match) {
  const { opened, over, winners, mine, seats, to_move, outcome } = match;
  if (opened) return ["Record"];
  if (callOf(match)) return [callOf(match), "accent"];
  if (!over && seats.some((seat) => !seat.claimed && !seat.bot)) return ["Seats open"];
  if (!over) return [seats[to_move - 1] ? `${namesOf(seats)[to_move - 1]} to move` : "In play"];
  if (outcome.ending === "stopped") return ["Stopped"];
  if (!winners.length && seats.length > 1) return ["Draw"];
  if (mine.length !== 1) return ["Finished"];
  return winners.includes(mine[0]) ? ["Won", "good"] : ["Lost"];
}

function company({ opened, seats, mine }) {
  const others = seats.filter(({ seat }) => mine.length > 1 || !mine.includes(seat));
  if (!others.length) return "Solo";
  const alike =
    others.length > 1 && others.every(({ bot, name }) => !name && bot && bot === others[0].bot);
  const words = alike ? `${others.length} ${others[0].bot} bots` : listed(others.map(nameOf));
  return mine.length === 1 && !opened ? `${seats[mine[0] - 1].title}, against ${words}` : words;
}

/** Only where the game has several. */
const presetOf = ({ presets = [] }, { preset }) =>
  presets.length > 1 ? `${inWords(preset)} · ` : "";

function TimeLeft({ match: { clock, at } }) {
  const left = Math.max(0, clock.left - (performance.now() - at) / 1000);
  const low = left < clock.seconds * LOW_SHARE_OF_CLOCK;
  return html`<span class=${classes("time-left", low && "low")}>${spellTime(left)} left</span>`;
}

function Rematch({ match: { id, rematch, seats } }) {
  if (rematch) return html`<small class="muted">Had a rematch</small>`;
  async function start() {
    const { tokens } = savedMatch(id);
    const next = await request(`/api/matches/${id}/rematch`, { body: {}, token: tokens[0] });
    holdSeats(next.id, tokens);
    go(links.match(next.id));
  }
  return html`<${ActionButton} class="small" icon="again" action=${start}>${seats.length > 1 ? "Rematch" : "Play again"}<//>`;
}

function MatchRow({ game, match, onRemove, onRestore }) {
  const { id, opened, over, outcome, mine, seats, frames, clock, created, updated } = match;
  const [words, tone] = standing(match);
  const started = STARTED.format(created * 1000);
  return html`<li class=${classes("card match-row", callOf(match) && "waiting")} data-match=${id}>
    <${Position} game=${game} match=${match} />
    <div class="match-row-words">
      <a href=${opened ? links.review(id) : links.match(id)} aria-label="${game.title}: ${company(match)}, begun ${started}">${game.title}</a>
      <small>${company(match)}</small>
      <small class="muted">${match.daily && "Daily game · "}${presetOf(game, match)}Begun ${started}</small>
      <small class="muted">${outcome ? withNames(outcome.text, seats) : `${frames ? "Last move" : "Set up"} ${ago(updated)}`}</small>
      <div class="row">
        <span class=${classes("badge", tone)}>${words}</span>
        ${typeof clock?.left === "number" && html`<${TimeLeft} match=${match} />`}
        ${over && mine.length > 0 && !match.removed && html`<${Rematch} match=${match} />`}
        ${match.removed && html`<${Button} class="small" icon="undo" onClick=${onRestore}>Put back<//>`}
      </div>
    </div>
    ${!match.removed && html`<${IconButton} icon="close" label="Remove the game of ${game.title} begun ${started}" onClick=${onRemove} />`}
  </li>`;
}

/** Stands where a row has just been removed, so that the rows around it stay where they are. */
function JustRemoved({ game, match, onRestore }) {
  const row = useRef();
  useLayoutEffect(() => row.current.querySelector("button").focus(), []);
  const kept = !isFinished(match) && match.mine.length > 0;
  return html`<li class="card match-row just-removed" ref=${row}>
    <p role="status">${game.title} is off the list. ${kept && "The game goes on, and your seat is kept."}</p>
    <${Button} icon="undo" onClick=${onRestore}>Undo<//>
  </li>`;
}

function MatchList({ title, matches, row }) {
  const [all, showAll] = useState(false);
  if (!matches.length) return null;
  const first = Math.max(FIRST_SHOWN, matches.filter(callOf).length);
  return html`<div class="stack tight">
    ${title && html`<h3 class="eyebrow">${title}</h3>`}
    <ul class="match-rows">${matches.slice(0, all ? undefined : first).map(row)}</ul>
    ${
      !all &&
      matches.length > first &&
      html`<${Button} class="quiet" onClick=${() => showAll(true)}>Show all ${matches.length}<//>`
    }
  </div>`;
}

/** Removing a game only hides it. Its tokens are kept, so it can always be put back. */
export function YourGames({ games, matches }) {
  const [justRemoved, setJustRemoved] = useState([]);
  const [showingRemoved, showRemoved] = useState(false);
  if (!matches.length) {
    return html`<p class="empty">Games that you start or join will wait for you here.</p>`;
  }
  const isListed = (match) => !match.removed || justRemoved.includes(match.id);
  function row(match) {
    const { id, removed } = match;
    const game = games.find(({ name }) => name === match.game) ?? { title: match.game };
    const onRestore = () => saveMatch(id, { removed: undefined });
    function onRemove() {
      setJustRemoved([...justRemoved, id]);
      saveMatch(id, { removed: true });
    }
    const Row = removed && isListed(match) ? JustRemoved : MatchRow;
    return html`<${Row} key=${id} ...${{ game, match, onRemove, onRestore }} />`;
  }
  const list = (title, shown) => html`<${MatchList} title=${title} matches=${shown} row=${row} />`;
  const shown = matches.filter(isListed);
  const removed = matches.filter((match) => !isListed(match));
  const unfinished = shown.filter((match) => !isFinished(match));
  return html`<div class="stack match-lists">
    ${list("Unfinished", unfinished)}
    ${list("Finished", shown.filter(isFinished))}
    ${
      removed.length > 0 &&
      html`<details class="removed-games" ontoggle=${({ target }) => showRemoved(target.open)}>
        <summary>Removed games (${removed.length})</summary>
        ${showingRemoved && list(null, removed)}
      </details>`
    }
  </div>`;
}

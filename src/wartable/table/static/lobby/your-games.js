import { Button, classes, IconButton } from "../kit/buttons.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { listed, nameOf } from "../match/words.js";
import { request } from "../shell/api.js";
import { Confirm } from "../shell/dialog.js";
import { links } from "../shell/routes.js";
import { forgetMatch, savedMatch, savedMatches } from "../shell/saved-matches.js";
import { useStored } from "../shell/stored.js";
import { Cover } from "./cover.js";

const POLL_MILLISECONDS = 4000;
const PER_REQUEST = 100;
const FIRST_SHOWN = 6;
const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

function ago(time) {
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  const format = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return unit ? format.format(-Math.floor(seconds / length), unit) : "just now";
}

/** A summary of each of these matches, with `mine`, the seats held here. */
async function summarise(ids) {
  const asked = ids.flatMap((id) => [
    { id },
    ...savedMatch(id).tokens.map((token) => ({ id, token })),
  ]);
  const merged = new Map();
  for (let first = 0; first < asked.length; first += PER_REQUEST) {
    const body = { matches: asked.slice(first, first + PER_REQUEST) };
    for (const match of (await request("/api/summaries", { body })).matches) {
      if (match.code) continue;
      const { mine = [], your_move = false } = merged.get(match.id) ?? {};
      merged.set(match.id, {
        ...match,
        mine: match.seat ? [...mine, match.seat] : mine,
        your_move: your_move || match.your_move,
      });
    }
  }
  return [...merged.values()];
}

const isFinished = (match) => match.over || match.opened;

/** This browser's matches, kept fresh: those that wait for you first, then the latest. */
export function useYourGames() {
  const ids = Object.keys(useStored(savedMatches));
  const [matches, setMatches] = useState(null);
  useEffect(() => {
    const known = new Map();
    async function refresh() {
      const wanted = ids.filter((id) => !known.has(id) || !isFinished(known.get(id)));
      const fresh = await summarise(wanted).catch(() => []);
      for (const match of fresh) known.set(match.id, match);
      setMatches([...known.values()]);
    }
    refresh();
    const timer = setInterval(refresh, POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, [ids.join()]);
  return matches
    ?.filter(({ id }) => ids.includes(id))
    .sort((a, b) => b.your_move - a.your_move || b.updated - a.updated);
}

function standing({ opened, over, winners, mine, seats, your_move }) {
  if (opened) return ["Record"];
  if (your_move) return ["Your move", "accent"];
  if (!over) return [seats.every((seat) => seat.claimed || seat.bot) ? "In play" : "Seats open"];
  if (!winners.length && seats.length > 1) return ["Draw"];
  if (mine.length !== 1) return ["Finished"];
  return winners.includes(mine[0]) ? ["Won", "good"] : ["Lost"];
}

function opponents({ opened, seats, mine, outcome }) {
  if (opened) return outcome?.text ?? "An unfinished game";
  const others = seats.filter(({ seat }) => mine.length > 1 || !mine.includes(seat));
  if (!others.length) return "Solo";
  const names = others.map(nameOf);
  const alike =
    names.length > 1 && others.every(({ bot, name }) => !name && bot && bot === others[0].bot);
  const words = alike ? `${names.length} ${others[0].bot} bots` : listed(names);
  return mine.length === 1 ? `Against ${words}` : words;
}

function MatchRow({ game, match, onRemove }) {
  const [words, tone] = standing(match);
  return html`<li>
    <a href=${match.opened ? links.review(match.id) : links.match(match.id)}>
      <${Cover} game=${game} />
      <span class="match-row-words">
        <strong>${game.title}</strong>
        <span class="muted">${opponents(match)} · ${ago(match.updated)}</span>
      </span>
      <span class=${classes("badge", tone)}>${words}</span>
    </a>
    <${IconButton} icon="close" label="Remove this game of ${game.title}" onClick=${onRemove} />
  </li>`;
}

function MatchList({ title, games, matches, onRemove }) {
  const [all, showAll] = useState(false);
  if (!matches.length) return null;
  return html`<div class="stack tight">
    <h3 class="eyebrow">${title}</h3>
    <ul class="card match-rows">
      ${matches.slice(0, all ? undefined : FIRST_SHOWN).map((match) => {
        const game = games.find(({ name }) => name === match.game) ?? { title: match.game };
        return html`<${MatchRow} key=${match.id} game=${game} match=${match} onRemove=${() => onRemove(match)} />`;
      })}
    </ul>
    ${
      !all &&
      matches.length > FIRST_SHOWN &&
      html`<${Button} class="quiet" onClick=${() => showAll(true)}>Show all ${matches.length}<//>`
    }
  </div>`;
}

export function YourGames({ games, matches }) {
  const [leaving, setLeaving] = useState(null);
  if (!matches.length) {
    return html`<p class="empty">Games that you start or join will wait for you here.</p>`;
  }
  const remove = (match) => (isFinished(match) ? forgetMatch(match.id) : setLeaving(match));
  const list = (title, shown) =>
    html`<${MatchList} title=${title} games=${games} matches=${shown} onRemove=${remove} />`;
  function answer(yes) {
    if (yes) forgetMatch(leaving.id);
    setLeaving(null);
  }
  return html`<div class="match-lists">
    ${list(
      "Unfinished",
      matches.filter((match) => !isFinished(match)),
    )}
    ${list("Finished", matches.filter(isFinished))}
    ${
      leaving &&
      html`<${Confirm} title="Remove an unfinished game?" yes="Remove" onAnswer=${answer}>
        This browser will forget your seat, and you will not be able to play on.
      <//>`
    }
  </div>`;
}

/** Today's game or puzzle of one game. A daily game is played once, so this leads back to it. */

import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { Puzzle } from "../learn/puzzle.js";
import { request } from "../shell/api.js";
import { findGame, loadGame } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { myName } from "../shell/preferences.js";
import { go, links } from "../shell/routes.js";
import { claim, holdSeats, savedMatch, saveMatch } from "../shell/saved-matches.js";
import { useStored } from "../shell/stored.js";
import { useTitle } from "../shell/tab.js";
import { dateOf, dateWords, puzzleOn } from "./days.js";
import { ShareResult } from "./sharing.js";
import { dailies, dailyOf, hasDaily, hasDailyGame, noteDaily } from "./store.js";

async function isStillHere(id) {
  if (!id || !savedMatch(id).tokens.length) return false;
  const { matches } = await request("/api/summaries", { body: { matches: [{ id }] } });
  return !matches[0].code;
}

async function dailyMatch(game, date) {
  const { match } = dailyOf(game, date);
  if (await isStillHere(match)) return match;
  const body = { game: game.name, daily: date, seats: ["human"] };
  const { id, invites, organiser } = await request("/api/matches", { body });
  saveMatch(id, { organiser, offersTutorial: true });
  holdSeats(id, [await claim(id, invites[0], myName.get())]);
  noteDaily(game, date, { match: id });
  return id;
}

async function load(name) {
  const [game, date] = [await findGame(name), dateOf()];
  if (!hasDaily(game)) throw new Error(`${game.title} has no daily game or puzzle.`);
  if (hasDailyGame(game)) {
    const id = await dailyMatch(game, date);
    if (location.hash.startsWith(links.daily(name))) go(links.match(id), { replace: true });
    return null;
  }
  const puzzle = puzzleOn(date, (await request(`/api/games/${name}/puzzles`)).puzzle);
  return { game: await loadGame(name, puzzle), date, puzzle };
}

function DailyPuzzle({ game, date, puzzle }) {
  useStored(dailies);
  const { helped, solved } = dailyOf(game, date);
  const note = (changes) => solved || noteDaily(game, date, changes);
  const line = `${"⭐".repeat(puzzle.grade)} Solved ${helped ? "with help" : "without help"}`;
  const more = html`<a class="button" href=${links.puzzles(game.name)}><${Icon} name="puzzle" />Puzzles</a>`;
  return html`<${Puzzle} game=${game} puzzle=${puzzle} subtitle="Puzzle of ${dateWords(date)}" exit=${more}
    wasHelped=${helped} onHelp=${() => note({ helped: true })} onSolved=${() => note({ solved: true })}
    onward=${() => solved && html`<${ShareResult} game=${game} date=${date} lines=${[line]} />`} />`;
}

export function Daily({ parts: [name] }) {
  const { value, error } = useLoad(() => load(name), []);
  useTitle(value && `Daily puzzle of ${value.game.title}`);
  return value ? html`<${DailyPuzzle} ...${value} />` : html`<${Loading} error=${error} />`;
}

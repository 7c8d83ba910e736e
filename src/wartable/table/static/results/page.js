/** The player's own record: streaks, the trend of their accuracy, and results against each bot. */

import { dateOf, streakOf } from "../daily/days.js";
import { dailies, dailyTitle, datesDone, hasDaily } from "../daily/store.js";
import { html, useEffect } from "../kit/preact.js";
import { inWords } from "../lobby/option-controls.js";
import { botTitle, fillSeats, rememberBot } from "../lobby/seats-form.js";
import { startMatch } from "../lobby/start-match.js";
import { useSummaries } from "../lobby/summaries.js";
import { counted, percent } from "../match/words.js";
import { useAnalysis } from "../review/analysis.js";
import { ActionButton } from "../shell/fields.js";
import { listGames } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { useStored } from "../shell/stored.js";
import { useTitle } from "../shell/tab.js";
import { allResults, noteVerdict, results } from "./store.js";
import { suggestion, tally, trendOf, winStreak } from "./sums.js";

const POLL_MILLISECONDS = 30_000;
const GAMES_CHARTED = 30;
/** Of the latest games, so many are judged now if their end cards were left too soon for that. */
const GAMES_JUDGED_LATE = 3;

function Streak({ title, streak: { current, best }, href }) {
  return html`<li class="card streak">
    <strong>${current}</strong>
    <span>${href ? html`<a href=${href}>${title}</a>` : title}</span>
    <small class="muted">${current === 1 ? "day" : "days"} in a row; your best is ${best}</small>
  </li>`;
}

function trendWords(values) {
  const { count, now, before } = trendOf(values);
  const recent = `${percent(now)} in your last ${count > 1 ? `${count} games` : "game"}`;
  if (before === null) return `${recent}.`;
  if (percent(now) === percent(before)) return `${recent}, the same as before.`;
  return `${recent}, ${now > before ? "up" : "down"} from ${percent(before)}.`;
}

function Accuracy({ games }) {
  const judged = games.filter(({ verdict, helped }) => verdict && !helped).slice(-GAMES_CHARTED);
  const values = judged.map(({ verdict }) => verdict.accuracy);
  if (!values.length)
    return html`<p class="muted">Finish a game without hints or the coach to see your accuracy.</p>`;
  const across = (index) => (100 * (index + 0.5)) / values.length;
  const line = values.map((value, index) => `${across(index)},${100 * (1 - value)}`).join(" ");
  const words = ({ time, verdict }) =>
    `${percent(verdict.accuracy)} on ${dateOf(new Date(time * 1000))}`;
  return html`<p><strong>Accuracy:</strong> ${trendWords(values)}</p>
    <div class="trend" role="img" aria-label="Accuracy, oldest first: ${values.map(percent).join(", ")}">
      <small>100%</small><small>0%</small>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none"><path d="M0 0h100M0 50h100M0 100h100" /><polyline points=${line} /></svg>
      ${judged.map((game, index) => html`<i title=${words(game)} style=${{ left: `${across(index)}%`, bottom: `${100 * values[index]}%` }}></i>`)}
    </div>`;
}

/** A row for each bot, and one for all other rivals. A solo game has one for each preset played. */
function rowsOf(game, games) {
  const used = ([, some]) => some.length > 0;
  if (game.quick.seats === 1) {
    const row = ({ name }) => [inWords(name), games.filter(({ preset }) => preset === name)];
    return game.presets.map(row).filter(used);
  }
  const row = (level) => [botTitle(level), games.filter(({ bot }) => bot === level)];
  const others = ["Other rivals", games.filter(({ bot }) => !game.levels.includes(bot))];
  const ladder = game.levels.filter((level) => level !== "random");
  return [...[row("random")].filter(used), ...ladder.map(row), ...[others].filter(used)];
}

function Tallies({ game, games }) {
  const [rows, solo] = [rowsOf(game, games), game.quick.seats === 1];
  const columns = solo ? ["won", "lost"] : ["won", "drawn", "lost"];
  const cell = (count) => html`<td class=${count ? null : "muted"}>${count || "–"}</td>`;
  return (
    rows.length > 0 &&
    html`<table class="tallies">
      <thead><tr><th scope="col">${solo ? "Rules" : "Against"}</th>${columns.map((column) => html`<th scope="col">${inWords(column)}</th>`)}</tr></thead>
      <tbody>
        ${rows.map(([title, some]) => html`<tr><th scope="row">${title}</th>${columns.map((column) => cell(tally(some)[column]))}</tr>`)}
      </tbody>
    </table>`
  );
}

function NextRival({ game, games }) {
  const { bot, why, beaten } = suggestion(games, game.levels);
  const reasons = {
    first: "Start with the gentlest rival.",
    up: beaten && `You have the better of the ${botTitle(beaten)}, so move up.`,
    down: "After three losses in a row, try one level down.",
    top: "You have the better of the strongest bot.",
    stay: "Win without help at this level to move up.",
  };
  function start() {
    const { preset, options, seats: count } = game.quick;
    const seats = fillSeats(game, [{}, { who: bot }], count);
    rememberBot(game, seats);
    return startMatch({ game: game.name, preset, options }, seats);
  }
  return html`<div class="stack tight next-rival">
    <p class="muted">${reasons[why]}</p>
    <${ActionButton} primary icon="play" action=${start}>Play the ${botTitle(bot)}<//>
  </div>`;
}

function GameRecord({ game, games }) {
  const { current, best } = winStreak(games);
  return html`<section class="card stack" data-game=${game.name} aria-label=${game.title}>
    <div class="row spread"><h2>${game.title}</h2><span class="badge">${counted(games.length, "game")}</span></div>
    ${best > 0 && html`<p><strong>Wins in a row:</strong> ${current} now, and ${best} at best.</p>`}
    <${Accuracy} games=${games} />
    <${Tallies} game=${game} games=${games} />
    ${
      game.quick.seats > 1
        ? html`<${NextRival} game=${game} games=${games} />`
        : html`<a class="button next-rival" href=${links.setup(game.name)}>Set up a game</a>`
    }
  </section>`;
}

function LateVerdict({ id }) {
  const analysis = useAnalysis(id);
  const { done, failure, progress } = analysis;
  useEffect(() => {
    if (done && !failure) noteVerdict(id, analysis);
  }, [done]);
  return (
    !done &&
    html`<label class="chance muted"><span>Judging a recent game</span><progress value=${progress}></progress></label>`
  );
}

export function Results() {
  const { value: games, error } = useLoad(listGames, []);
  const matches = useSummaries(POLL_MILLISECONDS); // This notes the games that ended unseen.
  useStored(results);
  useStored(dailies);
  useTitle("Your record");
  if (!games) return html`<${Loading} error=${error} />`;
  const all = allResults();
  const of = (game) => all.filter((result) => result.game === game.name);
  const daily = games.filter(hasDaily);
  const days = [
    ...all.map(({ time }) => dateOf(new Date(time * 1000))),
    ...daily.flatMap(datesDone),
  ];
  const late = all
    .slice(-GAMES_JUDGED_LATE)
    .findLast(
      ({ id, verdict }) => verdict === undefined && matches?.some((each) => each.id === id),
    );
  return html`<div class="sheet stack results">
    <h1>Your record</h1>
    <p class="muted">
      It stays in this browser. Accuracy is the share of your winning chance that your decisions kept, whatever the dice did.
    </p>
    <ul class="streaks">
      <${Streak} title="Any game" streak=${streakOf(days)} />
      ${daily.map((game) => html`<${Streak} title="${dailyTitle(game)}: ${game.title}" streak=${streakOf(datesDone(game))} href=${links.daily(game.name)} />`)}
    </ul>
    <div class="game-cards">
      ${games.map((game) => (game.on_home_page || of(game).length > 0) && html`<${GameRecord} game=${game} games=${of(game)} />`)}
    </div>
    ${late && html`<${LateVerdict} key=${late.id} id=${late.id} />`}
  </div>`;
}

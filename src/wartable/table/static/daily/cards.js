/** The home page's row for today: each daily game and puzzle, and the way to the player's record. */

import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { counted, percent } from "../match/words.js";
import { allResults, results } from "../results/store.js";
import { links } from "../shell/routes.js";
import { useStored } from "../shell/stored.js";
import { dateOf, dateWords, streakOf } from "./days.js";
import { dailies, dailyOf, dailyTitle, datesDone, hasDaily, hasDailyGame } from "./store.js";

function Card({ href, icon, title, badge, children }) {
  return html`<li>
    <a class="card daily-card" href=${href}>
      <${Icon} name=${icon} />
      <span><strong>${title}</strong><small class="muted">${children}</small></span>
      ${badge && html`<span class="badge good">${badge}</span>`}
    </a>
  </li>`;
}

function standing(game, today) {
  const { match, solved } = dailyOf(game, today);
  if (!hasDailyGame(game)) return solved ? "Solved. Come back tomorrow." : "Win in one turn.";
  const result = allResults().find((each) => each.game === game.name && each.daily === today);
  if (result?.verdict) return `Your accuracy was ${percent(result.verdict.accuracy)}.`;
  if (result) return "Finished. See your score.";
  return match ? "Under way." : "The same dice for everyone. Only your decisions count.";
}

function DailyCard({ game, today }) {
  const dates = datesDone(game);
  const { current } = streakOf(dates);
  const icon = dates.includes(today) ? "check" : hasDailyGame(game) ? "calendar" : "puzzle";
  return html`<${Card} href=${links.daily(game.name)} icon=${icon} title="${dailyTitle(game)}: ${game.title}"
    badge=${current > 1 && `${current} days`}>${standing(game, today)}<//>`;
}

export function Today({ games }) {
  useStored(results);
  useStored(dailies);
  const [today, played] = [dateOf(), allResults().length];
  return html`<section class="stack" aria-labelledby="today">
    <h2 id="today">Today, ${dateWords(today)}</h2>
    <ul class="daily-cards">
      ${games.filter(hasDaily).map((game) => html`<${DailyCard} game=${game} today=${today} />`)}
      <${Card} href=${links.results} icon="chart" title="Your record">
        ${played ? `${counted(played, "game")} so far. See whom to play next.` : "Streaks, accuracy and results."}
      <//>
    </ul>
  </section>`;
}

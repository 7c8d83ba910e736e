/** The end card's verdict: how well each player at this screen decided, apart from the dice. */

import { dateWords } from "../daily/days.js";
import { ShareResult, scoreLines } from "../daily/sharing.js";
import { announce } from "../kit/announce.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { namesOf, percent, points, turnWords } from "../match/words.js";
import { useAnalysis } from "../review/analysis.js";
import { links } from "../shell/routes.js";
import { noteResult, noteVerdict, results } from "./store.js";

/** Chances with so small a margin are those of best play. */
const SOLVED = 0.002;
/** A loss that came with at least this accuracy was the dice's doing. */
const BLAMELESS = 0.98;

function summaryOf({ given_away: given, accuracy, costliest, margin }, { winners, seat }, who) {
  const solved = margin <= SOLVED;
  const unlucky =
    solved && accuracy >= BLAMELESS && !winners.includes(seat) && !costliest?.resigned;
  const dice = unlucky ? " The dice lost this game, not you." : "";
  if (costliest)
    return `${who} gave away ${solved ? "" : "about "}${points(given)} of winning chance.${dice}`;
  return solved
    ? `${who} made the best move every time, and gave nothing away.${dice}`
    : "The expert found nothing better in the turns that it checked.";
}

function SeatVerdict({ session: { id, state, shared }, verdict }) {
  const { seat, accuracy, costliest } = verdict;
  const summary = summaryOf(verdict, state, shared ? namesOf(state.seats)[seat - 1] : "You");
  useEffect(() => announce(`Accuracy ${percent(accuracy)}. ${summary}`), []);
  return html`<div class="verdict-seat">
    <p class="accuracy" title="The share of the winning chance that the decisions kept">
      <strong>${percent(accuracy)}</strong> accuracy
    </p>
    <p>
      ${summary}${" "}
      ${
        costliest &&
        html`Costliest: <a href=${links.review(id, costliest.at)}>${costliest.resigned ? "resigning" : turnWords(costliest.turn)}</a>,
          ${" "}${points(costliest.cost)}.`
      }
    </p>
  </div>`;
}

export function Verdict({ session }) {
  const { id, game, state, connections } = session;
  const mine = connections.map((connection) => connection.state.seat);
  const [kept] = useState(() => results.at(id)?.verdict);
  const played = state.view.frames > state.start;
  const analysis = useAnalysis(played && !kept ? id : null);
  const { done, failure, progress, margin } = analysis;
  useEffect(() => {
    noteResult(state, mine);
    if (done && !failure) noteVerdict(id, analysis);
  }, [done]);

  const found = analysis.verdicts.filter(({ seat }) => mine.includes(seat));
  const verdicts = kept ? [kept] : found.map((verdict) => ({ ...verdict, margin }));
  const isRough = done && !analysis.verdicts.length && state.seats.length === 1;
  if (!played || (done && !failure && !isRough && !verdicts.length)) return null;
  return html`<section class="card verdict stack tight" aria-label="Your decisions">
    ${state.daily && html`<h3 class="eyebrow">Daily game of ${dateWords(state.daily)}</h3>`}
    ${verdicts.map((verdict) => html`<${SeatVerdict} key=${verdict.seat} session=${session} verdict=${verdict} />`)}
    ${!kept && !done && html`<label class="chance muted"><span>Judging your decisions</span><progress value=${progress}></progress></label>`}
    ${failure && html`<p class="muted">Your decisions could not be judged. ${failure}</p>`}
    ${isRough && !failure && html`<p class="muted">This game is too large for the table to tell your decisions from the dice.</p>`}
    ${state.daily && verdicts.length > 0 && html`<${ShareResult} game=${game} date=${state.daily} lines=${scoreLines(verdicts[0])} />`}
  </section>`;
}

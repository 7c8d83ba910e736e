/** What the table's analysis found: the costliest decisions, and luck told apart from skill. */

import { classes } from "../kit/buttons.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { Moves } from "../match/log.js";
import { percent } from "../match/words.js";
import { pause, request } from "../shell/api.js";

const POLL_MILLISECONDS = 700;
const BEGUN = { done: false, progress: 0, chances: [], seats: [], mistakes: [] };
const CAUSES = { luck: "Dice", skill: "Own decisions", others: "Rivals' decisions" };

/** The analysis so far. It has a `failure` if the table gave up. */
export function useAnalysis(id) {
  const [analysis, setAnalysis] = useState(BEGUN);
  useEffect(() => {
    let wanted = true;
    async function follow() {
      for (let latest = BEGUN; wanted && !latest.done; ) {
        latest = await request(`/api/matches/${id}/review`).catch((error) =>
          error.temporary ? latest : { ...latest, done: true, failure: error.message },
        );
        setAnalysis(latest);
        await pause(POLL_MILLISECONDS);
      }
    }
    follow();
    return () => {
      wanted = false;
    };
  }, [id]);
  return analysis;
}

/** A change of chance in percentage points, with its sign. */
function signed(change) {
  const size = (Math.abs(change) * 100).toFixed(Math.abs(change) < 0.0995 ? 1 : 0);
  return Number(size) ? `${change < 0 ? "−" : "+"}${size}` : "0";
}

function Pending({ analysis: { done, failure, progress } }) {
  if (failure) return html`<p class="notice bad" role="alert">${failure}</p>`;
  if (done) return null;
  return html`<label class="chance muted"><span>Analysing</span><progress value=${progress}></progress></label>`;
}

export function Mistakes({ game, names, analysis, chosen, onChoose, children }) {
  const { done, failure, mistakes } = analysis;
  return html`<${Pending} analysis=${analysis} />
    ${done && !failure && !mistakes.length && html`<p class="muted">The expert found no decision that it could better.</p>`}
    <ol class="mistakes">
      ${mistakes.map((mistake) => {
        const { seat, at, cost, chance, better_chance: better } = mistake;
        const open = chosen?.at === at;
        return html`<li key=${at} class=${classes(open && "open")}>
          <button type="button" aria-expanded=${String(open)} onClick=${() => onChoose(mistake)}>
            <span class="swatch" style=${{ "--colour": game.colourOf(seat) }}></span>
            <span><bdi>${names[seat - 1]}</bdi>, move ${at + 1}</span>
            <strong>${signed(-cost)} points</strong>
          </button>
          ${
            open &&
            html`<div class="stack tight">
              <h3 class="played">Played: ${percent(chance)} to win</h3>
              <${Moves} game=${game} moves=${mistake.played} />
              <h3 class="better">Better: ${percent(better)} to win</h3>
              <${Moves} game=${game} moves=${mistake.better} />
              ${children}
            </div>`
          }
        </li>`;
      })}
    </ol>`;
}

export function Luck({ game, names, analysis }) {
  const { seats } = analysis;
  const causes = Object.keys(CAUSES).filter((cause) => cause !== "others" || seats.length > 1);
  const most = Math.max(0.01, ...seats.flatMap((seat) => causes.map((key) => Math.abs(seat[key]))));
  if (!seats.length) return html`<${Pending} analysis=${analysis} />`;
  const bar = (change) =>
    html`<span class=${classes("swing", change < 0 && "down")} style=${{ "--size": String(Math.abs(change) / most) }}></span>`;
  return html`${seats.map(
    (account) => html`<table class="luck">
      <caption>
        <span class="swatch" style=${{ "--colour": game.colourOf(account.seat) }}></span>
        <bdi>${names[account.seat - 1]}</bdi> <span class="muted">went from ${percent(account.start)} to ${percent(account.end)}</span>
      </caption>
      <tbody>
        ${causes.map(
          (cause) => html`<tr>
            <th scope="row">${CAUSES[cause]}</th><td>${bar(account[cause])}</td><td>${signed(account[cause])}</td>
          </tr>`,
        )}
      </tbody>
    </table>`,
  )}
    <p class="muted">The points of winning chance that each added or took away over the whole game, as the table estimates it.</p>`;
}

/** What the table's analysis found: the costliest decisions, and luck told apart from skill. */

import { classes } from "../kit/buttons.js";
import { html } from "../kit/preact.js";
import { Moves } from "../match/log.js";
import { percent, points, turnWords } from "../match/words.js";

const CAUSES = { luck: "Dice", skill: "Own decisions", others: "Rivals' decisions" };
const FORCED = { missed_win: "missed a win", allowed_win: "allowed a win" };
const MOVES_SHOWN = 8;
/** Chances with a wider margin than this are little more than guesses. */
const ROUGH = 0.05;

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

function Roughness({ analysis: { margin } }) {
  return (
    margin > ROUGH &&
    html`<p class="notice">This game is too large to solve. Its chances come from a few trial games, and may be off by ${points(margin)}.</p>`
  );
}

function Comparison({ game, mistake }) {
  const { kind, text, played, better, better_text: words } = mistake;
  const outcome =
    kind === "missed_win" ? "The win" : `Better: ${percent(mistake.better_chance)} to win`;
  return html`${
    kind in FORCED
      ? html`<p>${game.named(text)}</p>`
      : html`<h3 class="played">Played: ${percent(mistake.chance)} to win</h3>
        <${Moves} game=${game} moves=${played} most=${words ? MOVES_SHOWN : undefined} />`
  }
    <h3 class="better">${outcome}</h3>
    ${words ? html`<p>${words}</p>` : html`<${Moves} game=${game} moves=${better} />`}`;
}

/** `children` go with the mistake that is `chosen`. A forced win is told only once it is `shown`. */
export function Mistakes({ game, names, analysis, chosen, shown, onChoose, children }) {
  const { done, failure, mistakes } = analysis;
  return html`<${Pending} analysis=${analysis} /><${Roughness} analysis=${analysis} />
    ${done && !failure && !mistakes.length && html`<p class="muted">The expert found no decision that it could better.</p>`}
    <ol class="mistakes">
      ${mistakes.map((mistake) => {
        const { seat, at, turn, kind, cost, text } = mistake;
        const open = chosen?.at === at;
        return html`<li key=${at} class=${classes(open && "open")}>
          <button type="button" aria-expanded=${String(open)} onClick=${() => onChoose(mistake)}>
            <span class="swatch" style=${{ "--colour": game.colourOf(seat) }}></span>
            <span><bdi>${names[seat - 1]}</bdi>, ${turnWords(turn)}</span>
            <strong>${FORCED[kind] ?? `${signed(-cost)} points`}</strong>
          </button>
          ${
            open &&
            html`<div class="stack tight">
              ${shown ? html`<${Comparison} game=${game} mistake=${mistake} />` : html`<p>${game.named(text)}</p>`}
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
  return html`<${Roughness} analysis=${analysis} />${seats.map(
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

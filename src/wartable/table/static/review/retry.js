/** A missed or an allowed win from a review, tried again as a puzzle. */

import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { Puzzle } from "../learn/puzzle.js";
import { loadMatch } from "../match/match.js";
import { turnWords } from "../match/words.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { useAnalysis } from "./analysis.js";

export function Retry({ parts: [id], query: { at } }) {
  const { value, error } = useLoad(() => loadMatch(id), []);
  const { done, failure, mistakes } = useAnalysis(id);
  const mistake = mistakes.find((each) => each.at === Number(at) && each.kind !== "worse");
  useTitle("Try it again");
  if (!value || !mistake) {
    const absent = done && !mistake && new Error(failure ?? "No win was missed or allowed there.");
    return html`<${Loading} error=${error || absent} />`;
  }
  const puzzle = {
    source: { match: id, moves: mistake.at },
    defend: mistake.kind === "allowed_win",
    solution: mistake.better,
    hint: mistake.better_text,
  };
  const back = links.review(id, mistake.at);
  const exit = html`<a class="button" href=${back}><${Icon} name="chart" />Review</a>`;
  return html`<${Puzzle} game=${value.game} puzzle=${puzzle} subtitle="Trying ${turnWords(mistake.turn)} again" exit=${exit}
    onward=${(look) => html`<a class=${look} href=${back}>Back to the review</a>`} />`;
}

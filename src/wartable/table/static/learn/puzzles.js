/** A game's puzzles, by grade, or the one that the address names. */

import { classes } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { Cover } from "../lobby/cover.js";
import { request } from "../shell/api.js";
import { loadGame } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { useStored } from "../shell/stored.js";
import { useTitle } from "../shell/tab.js";
import {
  GRADES,
  nextPuzzle,
  noteHelp,
  noteResult,
  progress,
  resultOf,
  Stars,
  wasHelped,
} from "./progress.js";
import { Puzzle } from "./puzzle.js";

const RESULTS = { solved: ["check", ", solved"], helped: ["hint", ", solved with help"] };

function Tile({ game, puzzle, number }) {
  const result = resultOf(game, puzzle);
  const [icon, words = ""] = RESULTS[result] ?? [];
  return html`<li>
    <a class=${classes("button puzzle-tile", result)} href=${links.puzzle(game.name, puzzle.id)}
      aria-label="Puzzle ${number}${words}">${number}${icon && html`<${Icon} name=${icon} />`}</a>
  </li>`;
}

function PuzzleList({ game, puzzles }) {
  useStored(progress);
  const solved = puzzles.filter((puzzle) => resultOf(game, puzzle)).length;
  const grades = [...new Set(puzzles.map(({ grade }) => grade))];
  const tile = (puzzle, index) =>
    html`<${Tile} game=${game} puzzle=${puzzle} number=${index + 1} />`;
  return html`<div class="sheet setup">
    <div class="setup-game stack">
      <${Cover} game=${game} />
      <h1>Win this turn</h1>
      <p class="muted">Positions from games of ${game.title}. In each, the side to move can win before its turn ends.</p>
      <label class="chance">
        <span><strong>${solved}</strong> of ${puzzles.length} solved</span>
        <progress value=${solved} max=${puzzles.length}></progress>
      </label>
      <a class="button primary large" href=${links.puzzle(game.name, nextPuzzle(game, puzzles).id)}>
        ${solved ? "Next puzzle" : "First puzzle"}
      </a>
    </div>
    <div class="stack">
      ${grades.map(
        (grade) => html`<section class="card stack">
          <div class="row spread"><h2>${GRADES[grade - 1]}</h2><${Stars} grade=${grade} /></div>
          <ul class="row tight">${puzzles.map((puzzle, index) => puzzle.grade === grade && tile(puzzle, index))}</ul>
        </section>`,
      )}
    </div>
  </div>`;
}

function ListedPuzzle({ game, puzzles, puzzle }) {
  const next = nextPuzzle(game, puzzles, puzzle);
  const onward = (look) =>
    next &&
    html`<a class=${look} href=${links.puzzle(game.name, next.id)}>Next puzzle<${Icon} name="next" /></a>`;
  const exit = html`<a class="button" href=${links.puzzles(game.name)}><${Icon} name="puzzle" />Puzzles</a>`;
  return html`<${Puzzle} game=${game} puzzle=${puzzle} onward=${onward} exit=${exit}
    subtitle="Puzzle ${puzzles.indexOf(puzzle) + 1} of ${puzzles.length}"
    wasHelped=${wasHelped(game, puzzle)} onHelp=${() => noteHelp(game, puzzle)}
    onSolved=${(helped) => noteResult(game, puzzle, helped ? "helped" : "solved")} />`;
}

async function load(name, id) {
  const { puzzle: listed } = await request(`/api/games/${name}/puzzles`);
  const puzzles = listed.toSorted((a, b) => a.grade - b.grade);
  const puzzle = puzzles.find((each) => String(each.id) === id);
  if (id && !puzzle) throw new Error("There is no such puzzle.");
  return { game: await loadGame(name, puzzle), puzzles, puzzle };
}

export function Puzzles({ parts: [name], query: { id } }) {
  const { value, error } = useLoad(() => load(name, id), []);
  useTitle(value && `Puzzles of ${value.game.title}`);
  if (!value) return html`<${Loading} error=${error} />`;
  return html`<${value.puzzle ? ListedPuzzle : PuzzleList} ...${value} />`;
}

/** The screen of one puzzle. */

import { Button, classes } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { inWords } from "../lobby/options-form.js";
import { Hint } from "../match/advice.js";
import { BoardScreen } from "../match/board-screen.js";
import { Moves } from "../match/log.js";
import { LiveStage } from "../match/stage.js";
import { useStatusAnnouncements } from "../match/status.js";
import { marksOf } from "../match/words.js";
import { ActionButton } from "../shell/fields.js";
import { Loading } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { toast } from "../shell/toast.js";
import { Attempt } from "./attempt.js";
import { usePractice } from "./practice.js";
import { nextPuzzle, noteHelp, noteResult, Stars, wasHelped } from "./progress.js";

function statusOf({ result, showing, session: { state } }, helped) {
  const side = state.seats[state.seat - 1].title;
  const results = {
    solved: ["Solved", helped ? "With a little help." : "All your own work.", "won"],
    shown: ["That is one way", "Try it yourself, or go on to the next.", "ended"],
    failed: ["Not this time", "The turn is over, and the win has slipped away.", "ended"],
  };
  const [headline, detail, tone] =
    results[result] ??
    (showing || state.over
      ? [`${side} wins like this`, "", "playing"]
      : [`${side} to win this turn`, state.view.prompt, "yours"]);
  return { headline, detail, tone };
}

function Verdict({ attempt, puzzle, helped }) {
  const status = statusOf(attempt, helped);
  useStatusAnnouncements(status);
  return html`<div class=${classes("card status", status.tone)}>
    <div class="status-line">
      ${status.tone === "won" && html`<${Icon} name="trophy" />`}
      <h2>${status.headline}</h2>
      <${Stars} grade=${puzzle.grade} />
    </div>
    <p class="prompt">${status.detail}</p>
  </div>`;
}

function Notes({ game, attempt, puzzle, helped }) {
  const won = attempt.showing || attempt.result === "solved";
  const preset = game.presets.find(({ name }) => name === game.variant.preset);
  return html`<div class="card stack tight">
    <p class="muted"><strong>${inWords(preset.name)} rules.</strong> ${preset.help}</p>
    ${(won || helped) && html`<p><strong>${inWords(puzzle.theme)}.</strong> ${puzzle.hint}</p>`}
    ${won && html`<h3 class="eyebrow">A solution</h3><${Moves} game=${game} moves=${attempt.solution} />`}
  </div>`;
}

export function Puzzle({ game, puzzles, puzzle }) {
  const [round, setRound] = useState({});
  const [helped, setHelped] = useState(() => wasHelped(game, puzzle));
  const begin = (onChange) => Attempt.begin(game, puzzle, round, onChange);
  const { practice: attempt, error } = usePractice(begin, [round]);
  const result = attempt?.result;
  useEffect(() => {
    if (result === "solved") noteResult(game, puzzle, helped ? "helped" : "solved");
  }, [result]);
  if (!attempt || error) return html`<${Loading} error=${error} />`;

  function ask(help) {
    setHelped(true);
    noteHelp(game, puzzle);
    if (attempt.onCourse) return attempt[help]();
    if (help === "hint") toast("The hint starts where your moves left its solution.");
    setRound({ ahead: attempt.followed, help });
  }

  const { session, suggested, showing } = attempt;
  const next = nextPuzzle(game, puzzles, puzzle);
  const closed = showing || session.state.winners.includes(session.state.seat);
  const retry = () => setRound({});
  const lead = html`<${Verdict} attempt=${attempt} puzzle=${puzzle} helped=${helped} />
    ${
      result &&
      html`<div class="ending">
        <${Button} primary=${result === "failed"} icon="again" onClick=${retry}>Try again<//>
        ${next && html`<a class=${classes("button", result !== "failed" && "primary")} href=${links.puzzle(game.name, next.id)}>Next puzzle<${Icon} name="next" /></a>`}
      </div>`
    }`;
  const stage = html`<${LiveStage} session=${session} play=${attempt.play} suggested=${suggested}
    marks=${marksOf(suggested.slice(0, 1), game.variant.layout)} ...${showing && { legal: [] }} />`;
  const subtitle = `Puzzle ${puzzles.indexOf(puzzle) + 1} of ${puzzles.length}`;
  return html`<${BoardScreen} game=${game} subtitle=${subtitle} lead=${lead} stage=${stage}>
    <div class="tools" role="group" aria-label="Tools">
      <${ActionButton} icon="undo" hotkey="u" disabled=${closed || session.state.undo !== "free"} action=${() => session.undo()}>Undo<//>
      <${Button} icon="again" onClick=${retry}>Retry<//>
      <${Button} icon="hint" hotkey="?" disabled=${closed} onClick=${() => ask("hint")}>Hint<//>
      <${Button} icon="eye" disabled=${closed} onClick=${() => ask("solve")}>Solution<//>
      <a class="button" href=${links.puzzles(game.name)}><${Icon} name="puzzle" />Puzzles</a>
    </div>
    <${Hint} game=${game} hint=${{ moves: suggested, play: attempt.play }} />
    <${Notes} game=${game} attempt=${attempt} puzzle=${puzzle} helped=${helped} />
  <//>`;
}

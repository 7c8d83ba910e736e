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
import { toast } from "../shell/toast.js";
import { Attempt } from "./attempt.js";
import { usePractice } from "./practice.js";
import { Stars } from "./progress.js";

function statusOf({ result, showing, defend, session: { state } }, helped) {
  const side = state.seats[state.seat - 1].title;
  const work = helped ? "With a little help." : "All your own work.";
  const failure = defend
    ? "That turn still loses."
    : "The turn is over, and the win has slipped away.";
  const results = {
    solved: ["Solved", defend && !state.over ? `No forced win is left. ${work}` : work, "won"],
    shown: ["That is one way", "Try it yourself, or go on.", "ended"],
    failed: ["Not this time", failure, "ended"],
  };
  const task = defend ? `${side} to stop a forced win` : `${side} to win this turn`;
  const watching = defend
    ? [showing ? `${side} holds like this` : "Can your rival still win?", "", "playing"]
    : [`${side} wins like this`, "", "playing"];
  const waits = showing || state.over || state.to_move !== state.seat;
  const [headline, detail, tone] =
    results[result] ??
    (waits && (defend || showing || state.over) ? watching : [task, state.view.prompt, "yours"]);
  return { headline, detail, tone };
}

function Verdict({ attempt, puzzle, helped }) {
  const status = statusOf(attempt, helped);
  useStatusAnnouncements(status);
  return html`<div class=${classes("card status", status.tone)}>
    <div class="status-line">
      ${status.tone === "won" && html`<${Icon} name="trophy" />`}
      <h2>${status.headline}</h2>
      ${puzzle.grade && html`<${Stars} grade=${puzzle.grade} />`}
    </div>
    <p class="prompt">${status.detail}</p>
  </div>`;
}

function Notes({ game, attempt, puzzle, helped }) {
  const won = attempt.showing || attempt.result === "solved";
  const preset = game.presets.find(({ name }) => name === game.variant.preset);
  return html`<div class="card stack tight">
    <p class="muted"><strong>${inWords(preset.name)} rules.</strong> ${preset.help}</p>
    ${(won || helped) && html`<p>${puzzle.theme && html`<strong>${inWords(puzzle.theme)}. </strong>`}${puzzle.hint}</p>`}
    ${won && html`<h3 class="eyebrow">A solution</h3><${Moves} game=${game} moves=${attempt.solution} />`}
  </div>`;
}

/** `onward(look)` gives the button that follows a result, and `exit` is the last of the tools. */
export function Puzzle({ game, puzzle, subtitle, wasHelped, onHelp, onSolved, onward, exit }) {
  const [round, setRound] = useState({});
  const [helped, setHelped] = useState(wasHelped);
  const begin = (onChange) => Attempt.begin(game, puzzle, round, onChange);
  const { practice: attempt, error } = usePractice(begin, [round]);
  const result = attempt?.result;
  useEffect(() => {
    if (result === "solved") onSolved?.(helped);
  }, [result]);
  if (!attempt || error) return html`<${Loading} error=${error} />`;

  function ask(help) {
    setHelped(true);
    onHelp?.();
    if (attempt.onCourse) return attempt[help]();
    if (help === "hint") toast("The hint starts where your moves left its solution.");
    setRound({ ahead: attempt.followed, help });
  }

  const { session, suggested, showing } = attempt;
  const closed =
    showing || result === "solved" || session.state.winners.includes(session.state.seat);
  const retry = () => setRound({});
  const lead = html`<${Verdict} attempt=${attempt} puzzle=${puzzle} helped=${helped} />
    ${
      result &&
      html`<div class="ending">
        <${Button} primary=${result === "failed"} icon="again" onClick=${retry}>Try again<//>
        ${onward(classes("button", result !== "failed" && "primary"))}
      </div>`
    }`;
  const stage = html`<${LiveStage} session=${session} play=${attempt.play} suggested=${suggested}
    marks=${marksOf(suggested.slice(0, 1), game.variant.layout)} ...${showing && { legal: [] }} />`;
  return html`<${BoardScreen} game=${game} subtitle=${subtitle} lead=${lead} stage=${stage}>
    <div class="tools" role="group" aria-label="Tools">
      <${ActionButton} icon="undo" hotkey="u" disabled=${closed || session.state.undo !== "free"} action=${() => session.undo()}>Undo<//>
      <${Button} icon="again" onClick=${retry}>Retry<//>
      <${Button} icon="hint" hotkey="?" disabled=${closed} onClick=${() => ask("hint")}>Hint<//>
      <${Button} icon="eye" disabled=${closed} onClick=${() => ask("solve")}>Solution<//>
      ${exit}
    </div>
    <${Hint} game=${game} hint=${{ moves: suggested, play: attempt.play }} />
    <${Notes} game=${game} attempt=${attempt} puzzle=${puzzle} helped=${helped} />
  <//>`;
}

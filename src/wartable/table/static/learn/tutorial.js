/** A game's tutorial, played on its real board. */

import { announce } from "../kit/announce.js";
import { Button, classes } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useMemo, useRef, useState } from "../kit/preact.js";
import { QuickPlay } from "../lobby/start-match.js";
import { BoardScreen } from "../match/board-screen.js";
import { Log } from "../match/log.js";
import { LiveStage } from "../match/stage.js";
import { DiceTray } from "../match/status.js";
import { marksOf } from "../match/words.js";
import { request } from "../shell/api.js";
import { loadGame } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { sound } from "../shell/sound.js";
import { useTitle } from "../shell/tab.js";
import { Lesson } from "./lesson.js";
import { usePractice } from "./practice.js";
import { notePlayed } from "./tutorial-offer.js";

/** `back` is the address of the match or the invite that the learner came from. */
function Onward({ game, back }) {
  const link = (href, icon, words, look) =>
    html`<a class=${classes("button", look)} href=${href}><${Icon} name=${icon} />${words}</a>`;
  return html`<div class="ending">
    ${back ? link(back, "play", "Back to your game", "primary") : html`<${QuickPlay} game=${game}>Play a game<//>`}
    ${
      game.offers.includes("puzzles")
        ? link(links.puzzles(game.name), "puzzle", "Try a puzzle")
        : link(links.rules(game.name), "book", "Read the rules")
    }
  </div>`;
}

function StepCard({ lesson }) {
  const { step, steps, index, finished, session } = lesson;
  const card = useRef();
  const waits = !step.play && !finished;

  useEffect(() => {
    announce(`Step ${index + 1} of ${steps.length}. ${step.title}. ${step.text}`);
    if (finished) sound("win");
    if (finished) notePlayed(session.game);
    if (waits) card.current.querySelector("button").focus({ preventScroll: true });
    card.current.scrollIntoView({ block: "nearest" });
  }, [lesson, index]);

  function next() {
    lesson.turnTo(index + 1);
    document.querySelector(".stage").focus({ preventScroll: true });
  }

  return html`<div ref=${card} class=${classes("card status lesson", finished ? "won" : "yours")}
    data-step=${index + 1}>
    <div class="status-line">
      ${finished && html`<${Icon} name="trophy" />`}
      <h2>${step.title}</h2>
      <${DiceTray} playback=${session.playback} />
      ${waits && html`<${Button} key=${index} primary class="suggested" onClick=${next}>Next<//>`}
    </div>
    <p key=${index} class="lesson-text">${step.text}</p>
    <progress aria-label="Step ${index + 1} of ${steps.length}" value=${index + 1} max=${steps.length}></progress>
  </div>`;
}

function Lessons({ game, script, back }) {
  const [round, setRound] = useState(0);
  const begin = (onChange) => Lesson.begin(game, script, onChange);
  const { practice: lesson, error } = usePractice(begin, [round]);
  const suggested = lesson?.suggested;
  const legal = useMemo(() => suggested?.slice(0, 1), [suggested]);
  if (!lesson || error) return html`<${Loading} error=${error} />`;

  const { session, step, steps, index, finished } = lesson;
  const marks = [
    ...(step.marks ?? []).map((mark) => ({ kind: "hint", ...mark })),
    ...marksOf(legal, game.variant.layout),
  ];
  const { to_move: mover } = session.state;
  const stage = html`<${LiveStage} session=${session} legal=${legal} play=${lesson.play}
    marks=${marks} suggested=${suggested} ...${mover === "chance" && { toMove: null }} />`;
  const lead = html`<${StepCard} lesson=${lesson} />${finished && html`<${Onward} game=${game} back=${back} />`}`;
  return html`<${BoardScreen} game=${game} subtitle="Step ${index + 1} of ${steps.length}" lead=${lead} stage=${stage}>
    <div class="tools"><${Button} icon="again" onClick=${() => setRound(round + 1)}>Start again<//></div>
    <${Log} session=${session} />
  <//>`;
}

async function load(name) {
  const script = await request(`/api/games/${name}/tutorial`);
  return { script, game: await loadGame(name, script) };
}

export function Tutorial({ parts: [name], query }) {
  const back = query.back?.startsWith("#/match/") && query.back;
  const { value, error } = useLoad(() => load(name), []);
  useTitle(value && `Learn ${value.game.title}`);
  return value
    ? html`<${Lessons} ...${value} back=${back} />`
    : html`<${Loading} error=${error} />`;
}

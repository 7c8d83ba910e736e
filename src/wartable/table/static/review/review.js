/** Looking back over a finished game, or an opened record. */

import { Button, IconButton } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect, useLayoutEffect, useReducer, useRef, useState } from "../kit/preact.js";
import { startPractice, usePractice } from "../learn/practice.js";
import { BoardScreen } from "../match/board-screen.js";
import { FrameEvents } from "../match/log.js";
import { loadMatch } from "../match/match.js";
import { downloadRecord } from "../match/menu.js";
import { liveProps, Stage } from "../match/stage.js";
import { marksOf, namesOf, textOf, withPlayers } from "../match/words.js";
import { ActionButton, Segments, Select } from "../shell/fields.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { useAnalysis } from "./analysis.js";
import { Luck, Mistakes } from "./findings.js";
import { Graph } from "./graph.js";
import { ShareRecord } from "./record-link.js";
import { ReviewFrames } from "./review-frames.js";

const NONE = [];
const MARKS_AT_MOST = 8;
const PANELS = [
  ["mistakes", "Mistakes"],
  ["luck", "Luck and skill"],
  ["moves", "Moves"],
];

function Transport({ reviewFrames }) {
  const { at, last, playing } = reviewFrames;
  const button = (icon, label, hotkey, disabled, onClick) =>
    html`<${IconButton} ...${{ icon, label, hotkey, disabled, onClick }} />`;
  return html`<div class="transport" role="group" aria-label="Step through the game">
    ${button("first", "To the start", "Home", at === 0, () => reviewFrames.jump(0))}
    ${button("rewind", "Previous turn", "ArrowUp", at === 0, () => reviewFrames.leap(-1))}
    ${button("back", "Previous move", "ArrowLeft", at === 0, () => reviewFrames.jump(reviewFrames.at - 1))}
    ${playing ? button("pause", "Pause", "k", false, reviewFrames.pause) : button("play", "Play the game through", "k", !last, reviewFrames.play)}
    ${button("next", "Next move", "ArrowRight", at === last, () => reviewFrames.jump(reviewFrames.at + 1))}
    ${button("forward", "Next turn", "ArrowDown", at === last, () => reviewFrames.leap(1))}
    ${button("last", "To the end", "End", at === last, () => reviewFrames.jump(last))}
  </div>`;
}

function MoveList({ game, reviewFrames, outcome }) {
  const list = useRef();
  useLayoutEffect(() => {
    const row = list.current.querySelector(".latest");
    const panel = list.current.parentNode;
    if (row) panel.scrollTop = row.offsetTop - (panel.clientHeight - row.offsetHeight) / 2;
  }, [reviewFrames.frame]);
  return html`<ol class="move-list" ref=${list}>
    ${reviewFrames.nearby.map(
      ({ frame, events, move }) =>
        frame > 0 &&
        html`<li key=${frame} class=${frame === reviewFrames.frame.frame && "latest"} onClick=${() => reviewFrames.jump(frame)}>
          <small>${frame}</small><${FrameEvents} game=${game} events=${events.length ? events : [{ text: move }]} />
        </li>`,
    )}
    ${outcome && reviewFrames.nearby.at(-1)?.frame === reviewFrames.last && html`<li><small></small><strong class="told">${game.named(outcome.text)}</strong></li>`}
  </ol>`;
}

/** The spaces where the better moves part from those that were played. */
function marksFor({ played, better, better_marks: told }, layout) {
  if (told.length) return told;
  const only = (moves, others, kind) =>
    marksOf(
      moves.filter((move) => !others.includes(move)),
      layout,
      kind,
    );
  const marks = [...only(played, better, "played"), ...only(better, played, "hint")];
  return marks.length > MARKS_AT_MOST ? NONE : marks;
}

/** The better moves, played out on a match of their own. Its dice are "real", so none is rolled. */
async function playBetter(game, id, { seat, at, better }, onChange) {
  const settings = { source: { match: id, moves: at }, dice: "real" };
  const { session } = await startPractice(game, settings, seat, onChange);
  session.play(...better);
  return session;
}

function Reviewing({ game, state, reviewFrames }) {
  const { id } = state;
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [panel, setPanel] = useState("mistakes");
  const [watched, watch] = useState(null);
  const [revealed, reveal] = useState(null);
  const analysis = useAnalysis(id);
  const { frame, shown } = reviewFrames;
  const names = namesOf(state.seats);
  const mistake = analysis.mistakes.find(({ at }) => at === frame.frame);
  // A forced win is kept hidden at first, so that it can be tried as a puzzle.
  const isPuzzle = mistake && mistake.kind !== "worse";
  const answered = mistake && (!isPuzzle || revealed === mistake.at);
  const begin = (onChange) => watched && playBetter(game, id, watched, onChange);
  const { practice: variation, fresh } = usePractice(begin, [watched]);
  const aside = watched && fresh;
  const over = state.over && frame.frame === reviewFrames.last;

  reviewFrames.onChange = redraw;
  useEffect(() => reviewFrames.pause, []);
  useEffect(() => {
    watch(null);
    // Browsers limit how often an address may be rewritten.
    const timer = setTimeout(() => {
      const stillHere = location.hash.startsWith(`#/review/${id}`);
      if (stillHere) history.replaceState(null, "", links.review(id, frame.frame));
    }, 400);
    return () => clearTimeout(timer);
  }, [frame]);

  const stage = aside
    ? html`<${Stage} ...${liveProps(variation)} names=${names} legal=${NONE} toMove=${null} />`
    : html`<${Stage} game=${game} ...${shown} history=${reviewFrames.history} legal=${NONE} names=${names}
      play=${async () => false} seat=${game.secrets ? reviewFrames.viewer : 0} over=${over}
      toMove=${frame.to_move === "chance" ? null : frame.to_move} winners=${over ? state.winners : NONE}
      marks=${answered ? marksFor(mistake, game.variant.layout) : NONE} labels=${{ "data-frame": frame.frame }} />`;
  const told = textOf((aside ? variation.playback.shown : frame).events);
  const lead = html`<div class="card status">
    <div class="status-line">
      <h2>${aside ? "The better way" : frame.frame ? `Move ${frame.frame} of ${reviewFrames.last}` : "The start"}</h2>
      ${
        game.secrets &&
        html`<${Select} aria-label="Whose secrets to show" value=${reviewFrames.seat} onChange=${(seat) => reviewFrames.lookAs(seat)}
          choices=${[[null, "As the mover"], ...names.map((name, index) => [index + 1, `As ${name}`])]} />`
      }
    </div>
    <p class="prompt">${game.named(over ? state.outcome.text : told || frame.prompt)}</p>
    ${state.over && !over && html`<p class="remarks muted">${game.named(state.outcome.text)}</p>`}
  </div>`;
  const findings = { game, names, analysis };

  return html`<${BoardScreen} class="review" game=${game} subtitle="Review" lead=${lead} stage=${stage}>
    <div class="card timeline">
      <${Transport} reviewFrames=${reviewFrames} />
      <${Graph} ...${findings} reviewFrames=${reviewFrames} />
    </div>
    <div class="card findings">
      <${Segments} label="Show" value=${panel} choices=${PANELS} onChange=${setPanel} />
      <div key=${panel} class="findings-panel stack tight" tabindex="0" role="group" aria-label=${new Map(PANELS).get(panel)}>
        ${panel === "moves" && html`<${MoveList} game=${game} outcome=${state.outcome} reviewFrames=${reviewFrames} />`}
        ${panel === "luck" && html`<${Luck} ...${findings} />`}
        ${
          panel === "mistakes" &&
          html`<${Mistakes} ...${findings} chosen=${mistake} shown=${answered} onChoose=${({ at, seat }) => (game.secrets ? reviewFrames.lookAs(seat, at) : reviewFrames.jump(at))}>
            ${isPuzzle && html`<a class="button small primary" href=${links.retry(id, mistake.at)}><${Icon} name="puzzle" />Try it again</a>`}
            ${
              answered
                ? html`<${Button} class="small" icon=${aside ? "undo" : "play"} onClick=${() => watch(aside ? null : mistake)}>
                  ${aside ? "Back to the game" : "Watch the better way"}
                <//>`
                : html`<${Button} class="small" icon="eye" onClick=${() => reveal(mistake.at)}>Show the answer<//>`
            }
          <//>`
        }
      </div>
    </div>
    <div class="ending">
      ${frame.to_move !== null && html`<a class="button" href=${links.playOn(game.name, id, frame.frame, frame.to_move)}><${Icon} name="play" />Play on from here</a>`}
      <${ActionButton} icon="download" aria-label="Download the record" action=${() => downloadRecord(game, id)}>Record<//>
      <${ShareRecord} id=${id} at=${frame.frame} />
    </div>
  <//>`;
}

async function load(id, at) {
  const { game: plain, state } = await loadMatch(id);
  const game = withPlayers(plain, () => state.seats);
  return {
    game,
    state,
    reviewFrames: await new ReviewFrames(id, game).open(Number.parseInt(at, 10) || 0),
  };
}

export function Review({ parts: [id], query: { at } }) {
  const { value, error } = useLoad(() => load(id, at), []);
  useTitle(value && `Review of ${value.game.title}`);
  return value ? html`<${Reviewing} ...${value} />` : html`<${Loading} error=${error} />`;
}

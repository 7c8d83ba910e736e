/** The place where a game's board is drawn, for matches, lessons and review alike. */

import { Suggestion } from "../kit/buttons.js";
import { html, useErrorBoundary, useMemo } from "../kit/preact.js";
import { LayoutBoard } from "../plain/layout-board.js";
import { PlainBoard } from "../plain/plain-board.js";
import { namesOf } from "./words.js";

const HISTORY_EVENTS = 600;
const NONE = [];

/** Takes the props of a `Board`. If a game's own board throws, the plain one takes over. */
export function Stage({ game, history, marks = NONE, suggested = NONE, labels, ...props }) {
  const [broken] = useErrorBoundary((error) => console.error(error));
  const own = game.Board ?? (game.variant.layout?.spaces.length > 0 && LayoutBoard);
  const Board = (!broken && own) || PlainBoard;
  const recent = useMemo(() => history.slice(-HISTORY_EVENTS), [history]);
  const { layout, options } = game.variant;
  return html`<section class="stage" aria-label="Board" tabindex="-1" ...${labels} style=${{ "--beat": `${props.duration}ms` }}>
    <${Suggestion.Provider} value=${suggested[0]}>
      <${Board} ...${{ ...props, game, layout, options, marks, suggested, history: recent }} />
    <//>
  </section>`;
}

/** The board and the legal moves once all moves under way are made, whatever is still on show. */
async function latestOf(session) {
  const { viewer } = session;
  await session.play();
  return { board: viewer.latest.view.board, legal: viewer.latest.legal };
}

/** The props of a `Stage` that shows a session. */
export function liveProps(session) {
  const { game, state, playback, caughtUp } = session;
  const over = state.over && caughtUp;
  return {
    ...playback.shown,
    game,
    board: caughtUp ? state.view.board : playback.shown.board,
    history: playback.history,
    legal: state.to_move === "chance" ? NONE : session.legal,
    play: session.play,
    latest: () => latestOf(session),
    confirm: async () => true,
    seat: state.seat ?? 0,
    toMove: caughtUp ? state.to_move : null,
    over,
    winners: over ? state.winners : NONE,
    names: namesOf(state.seats),
    labels: { "data-match": state.id, "data-version": caughtUp ? state.version : null },
  };
}

/** The stage of a session. Further props replace those that the session would give the board. */
export function LiveStage({ session, ...props }) {
  return html`<${Stage} ...${liveProps(session)} ...${props} />`;
}

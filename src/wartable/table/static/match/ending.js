import { announce } from "../kit/announce.js";
import { Icon } from "../kit/icon.js";
import { html, useEffect } from "../kit/preact.js";
import { usualPaper } from "../lobby/print-kit.js";
import { Verdict } from "../results/verdict.js";
import { download } from "../shell/api.js";
import { hasServer } from "../shell/edition.js";
import { ActionButton } from "../shell/fields.js";
import { go, links } from "../shell/routes.js";
import { holdSeats, savedMatch, savedMatches, saveMatch } from "../shell/saved-matches.js";

/** What to do once a game is over. */
export function Ending({ session }) {
  const { id, game, state, viewer, connections } = session;
  const winner = connections.find((connection) => state.winners.includes(connection.state.seat));
  const invited = Boolean(state.rematch && state.seat && !savedMatches.get()[state.rematch]);
  useEffect(() => {
    if (invited) announce("A rematch is waiting for you.");
  }, [invited]);

  async function rematch() {
    const next = state.rematch ?? (await viewer.ask("rematch")).id;
    const { organiser } = savedMatch(id);
    if (organiser) saveMatch(next, { organiser });
    holdSeats(
      next,
      connections.map((connection) => connection.token),
    );
    go(links.match(next));
  }
  const trophy = () =>
    download(`${winner.path}/trophy`, {
      body: { paper: usualPaper() },
      token: winner.token,
      name: `${game.name}-trophy.pdf`,
    });
  const again = state.seats.length > 1 ? "Rematch" : "Play again";

  // The verdict grows when it is ready, and must not move the buttons under a finger.
  return html`<div class="ending">
    ${
      state.seat
        ? html`<${ActionButton} primary=${!state.daily} icon="again" class=${invited && "suggested"} action=${rematch}>
          ${state.rematch ? "Join the rematch" : again}
        <//>`
        : state.rematch &&
          html`<a class="button primary" href=${links.match(state.rematch)}>Watch the rematch</a>`
    }
    <a class="button" href=${links.review(id)}><${Icon} name="chart" />Review</a>
    ${
      hasServer &&
      winner &&
      game.offers.includes("trophy") &&
      html`<${ActionButton} class="trophy" icon="trophy" action=${trophy}>Print your trophy<//>`
    }
  </div>
  ${state.seat && html`<${Verdict} session=${session} />`}`;
}

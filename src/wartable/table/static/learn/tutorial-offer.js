/** Offers the tutorial to someone who starts a game that this browser has not learnt or played. */

import { IconButton } from "../kit/buttons.js";
import { html, useEffect } from "../kit/preact.js";
import { links } from "../shell/routes.js";
import { savedMatch } from "../shell/saved-matches.js";
import { Stored, useStored } from "../shell/stored.js";

const played = new Stored("played", {});

export const notePlayed = (game) => played.put(game.name, true);

export function TutorialOffer({ session }) {
  const { id, game, state, hasMoved } = session;
  const known = useStored(played)[game.name];
  useEffect(() => {
    if (hasMoved && !known) notePlayed(game);
  }, [hasMoved]);
  const due = game.offers.includes("tutorial") && savedMatch(id).offersTutorial;
  if (known || !due || !state.seat || state.over) return null;
  return html`<div class="card tutorial-offer">
    <span>First time? Learn it in a few minutes.</span>
    <a class="button small primary" href=${links.tutorial(game.name, links.match(id))}>Learn</a>
    <${IconButton} icon="close" label="No tutorial, thank you" onClick=${() => notePlayed(game)} />
  </div>`;
}

/** Starting a match: as the set-up form says, or in one tap against bots. */

import { html } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { ActionButton } from "../shell/fields.js";
import { myName } from "../shell/preferences.js";
import { go, links } from "../shell/routes.js";
import { claim, holdSeats, saveMatch } from "../shell/saved-matches.js";
import { AT_TV, fillSeats, HERE, isPerson } from "./seats-form.js";

/** `beginning` names a variant or a `source`, and `settings` has more keys of the request. */
export async function startMatch(beginning, seats, settings = {}) {
  const takers = seats.map((seat) => (isPerson(seat) ? "human" : seat.who));
  const body = { ...beginning, ...settings, seats: takers };
  const { id, invites, organiser } = await request("/api/matches", { body });
  saveMatch(id, { invites, organiser, offersTutorial: !beginning.source });
  const here = seats.filter(({ who }) => who === HERE);
  const tokens = [];
  for (const seat of here) tokens.push(await claim(id, invites[seats.indexOf(seat)], seat.name));
  if (here[0]?.name) myName.set(here[0].name);
  holdSeats(id, tokens);
  go(seats.some(({ who }) => who === AT_TV) ? links.tvSetup(id) : links.match(id));
}

/** Starts the game's `quick` variant, with this browser's player against bots. */
export function QuickPlay({ game, children, ...rest }) {
  const { preset, options, seats } = game.quick;
  const start = () => startMatch({ game: game.name, preset, options }, fillSeats(game, [], seats));
  return html`<${ActionButton} primary icon="play" action=${start} ...${rest}>${children}<//>`;
}

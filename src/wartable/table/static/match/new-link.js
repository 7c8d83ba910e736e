/** A new link for a seat that its player has lost: giving one, and the holder's say in it. */

import { announce } from "../kit/announce.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { ActionButton } from "../shell/fields.js";
import { links } from "../shell/routes.js";
import { savedMatch, saveMatch } from "../shell/saved-matches.js";
import { sound } from "../shell/sound.js";
import { toast } from "../shell/toast.js";
import { useCountdown } from "./clock.js";
import { SharedLink } from "./sharing.js";
import { namesOf, spellTime } from "./words.js";

/** A token that proves this screen to be the organiser's, if it is. */
export const organiserToken = ({ id, connections }) =>
  savedMatch(id).organiser ?? connections.find(({ state }) => state.organiser)?.token;

/** The seats that this screen could give a new link for. */
export function relinkable(session) {
  const { seats, over } = session.state;
  if (over || !organiserToken(session)) return [];
  return seats.filter(
    ({ seat, bot, stand_in, resigned }) => (!bot || stand_in) && !resigned && !session.holds(seat),
  );
}

export function NewLinkDialog({ session, onClose }) {
  const { id, state } = session;
  const [given, setGiven] = useState(null);
  const names = namesOf(state.seats);

  async function give(seat) {
    const token = organiserToken(session);
    const { invite, wait } = await request(`/api/matches/${id}/links`, { body: { seat }, token });
    saveMatch(id, { invites: Object.assign([...savedMatch(id).invites], { [seat - 1]: invite }) });
    setGiven({ seat, invite, wait });
  }

  if (given) {
    const name = names[given.seat - 1];
    const words = given.wait
      ? `Send this to ${name}. It starts to work in ${spellTime(given.wait)}, or as soon as they agree from their old link. If they refuse or make a move, it never will.`
      : `Send this to ${name}. It works once, and their old link no longer does.`;
    return html`<${Dialog} key="link" title="A new link" onClose=${onClose}>
      <p>${words}</p>
      <${SharedLink} href=${links.match(id, given.invite)} label="New link for ${name}" />
    <//>`;
  }
  return html`<${Dialog} title="Give a new link" onClose=${onClose}>
    <p>
      This is for a player who cannot get back to their seat, and everyone will be told of it. If
      the seat has moved or seen a secret, its player has time to refuse.
    </p>
    <div class="menu">
      ${relinkable(session).map(
        ({ seat }) =>
          html`<${ActionButton} key=${seat} icon="link" action=${() => give(seat)}>New link for ${names[seat - 1]}<//>`,
      )}
    </div>
  <//>`;
}

function LinkRequest({ session, seat }) {
  const left = spellTime(useCountdown(seat.new_link, session.viewer.receivedAt));
  const holder = session.connectionOf(seat.seat);
  const name = namesOf(session.state.seats)[seat.seat - 1];
  const whose = holder && !session.shared ? "your seat" : `the seat of ${name}`;
  const words = `A new link has been asked for ${whose}.`;
  const answer = (agree) => holder.ask("links/answer", { agree });
  useEffect(() => {
    if (!holder) return;
    (scrollY > 0 ? toast : announce)(words);
    sound("alarm");
  }, []);
  return html`<div class="card proposal stack tight">
    <p><strong>${words}</strong></p>
    <p class="muted">
      ${holder ? `Unless you refuse, whoever has that link can take the seat in ${left}, and this screen will lose it.` : `It starts to work in ${left}, unless ${name} refuses.`}
    </p>
    ${
      holder &&
      html`<div class="row tight">
        <${ActionButton} primary action=${() => answer(false)}>Keep my seat<//>
        <${ActionButton} action=${() => answer(true)}>Give it to the new link<//>
      </div>`
    }
  </div>`;
}

/** A card for each seat whose new link is waiting. */
export function LinkRequests({ session }) {
  return session.state.seats
    .filter((seat) => seat.new_link !== null)
    .map((seat) => html`<${LinkRequest} key=${seat.seat} session=${session} seat=${seat} />`);
}

import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { Cover } from "../lobby/cover.js";
import { InviteFacts } from "../lobby/invite-facts.js";
import { NameInput, useAction } from "../shell/fields.js";
import { myName } from "../shell/preferences.js";
import { go, links } from "../shell/routes.js";
import { claim, holdSeats, tokensFor } from "../shell/saved-matches.js";
import { useTitle } from "../shell/tab.js";
import { listed, nameOf } from "./words.js";

const SPENT =
  "This link has been used, or has been replaced. If you took the seat in another browser, go on " +
  "there, or ask whoever set up the match for a new link: it is in their More menu.";

const isOpen = ({ claimed, bot, stand_in }) => !claimed && (!bot || stand_in);

/** Where an invite leads. It is used only on a tap, since a chat program may open links itself. */
export function Join({ game, state, invite, moving }) {
  const { id, seats } = state;
  const asksName = !moving && seats.some((seat) => isOpen(seat) && !seat.name);
  const [name, setName] = useState(asksName ? myName.get() : "");
  const [refusal, setRefusal] = useState(null);
  const [join, joining] = useAction(async () => {
    try {
      holdSeats(id, [await claim(id, invite, name)]);
    } catch (error) {
      return setRefusal(error.code === "bad_invite" ? SPENT : error.message);
    }
    if (name) myName.set(name);
    go(links.match(id), { replace: true });
  });
  useTitle(`Join ${game.title}`);
  const opponents = seats.filter((seat) => seat.claimed || seat.bot).map(nameOf);
  return html`<div class="sheet narrow">
    <form class="card join" onSubmit=${join}>
      <${Cover} game=${game} />
      <div class="stack">
        <h1>A seat at ${game.title}</h1>
        <p class="muted">${game.summary} ${opponents.length > 0 && `At the table: ${listed(opponents)}.`}</p>
        ${!moving && html`<${InviteFacts} game=${game} state=${state} />`}
        ${asksName && html`<${NameInput} aria-label="Your name" placeholder="Your name (optional)" value=${name} onChange=${setName} />`}
        ${refusal && html`<p class="notice bad" role="alert">${refusal}</p>`}
        <${Button} primary class="large" type="submit" disabled=${joining}>Take the seat<//>
        <a class="button quiet" href=${links.match(id)}>${tokensFor(id).length ? "Back to my own seat" : "Just watch"}</a>
      </div>
    </form>
  </div>`;
}

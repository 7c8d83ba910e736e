import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { Cover } from "../lobby/cover.js";
import { NameInput, useAction } from "../shell/fields.js";
import { myName } from "../shell/preferences.js";
import { go, links } from "../shell/routes.js";
import { claim, holdSeats, tokensFor } from "../shell/saved-matches.js";
import { useTitle } from "../shell/tab.js";
import { listed, nameOf } from "./words.js";

/** Where an invite leads. It is used only on a tap, since a chat program may open links itself. */
export function Join({ game, state, invite }) {
  const { id, seats } = state;
  const moving = seats.every((seat) => seat.claimed || seat.bot);
  const [name, setName] = useState(moving ? "" : myName.get());
  const [refusal, setRefusal] = useState(null);
  const [join, joining] = useAction(async () => {
    try {
      holdSeats(id, [await claim(id, invite, name)]);
    } catch (error) {
      return setRefusal(error.message);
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
        ${!moving && html`<${NameInput} aria-label="Your name" placeholder="Your name (optional)" value=${name} onChange=${setName} />`}
        ${refusal && html`<p class="notice bad" role="alert">${refusal}</p>`}
        <${Button} primary class="large" type="submit" disabled=${joining}>Take the seat<//>
        <a class="button quiet" href=${links.match(id)}>${tokensFor(id).length ? "Back to my own seat" : "Just watch"}</a>
      </div>
    </form>
  </div>`;
}

/** Where the TV's QR code leads a phone. A seat is taken only on a tap. */

import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { Cover } from "../lobby/cover.js";
import { loadMatch } from "../match/match.js";
import { NameInput, useAction } from "../shell/fields.js";
import { Loading, useLoad } from "../shell/loading.js";
import { myName } from "../shell/preferences.js";
import { go, links } from "../shell/routes.js";
import { holdSeats, requestSeat, tokensFor } from "../shell/saved-matches.js";
import { useTitle } from "../shell/tab.js";
import { matchOfCode } from "./code.js";

function SitForm({ code, game, state }) {
  const [name, setName] = useState(myName.get());
  const [refusal, setRefusal] = useState(null);
  const [sit, sitting] = useAction(async () => {
    try {
      const { id, token } = await requestSeat("/api/tv/seats", { code, name });
      holdSeats(id, [token]);
      if (name) myName.set(name);
      go(links.match(id), { replace: true });
    } catch (error) {
      setRefusal(error.message);
    }
  });
  useTitle(`Join ${game.title}`);
  return html`<div class="sheet narrow">
    <form class="card join" onSubmit=${sit}>
      <${Cover} game=${game} />
      <div class="stack">
        <h1>A seat at ${game.title}</h1>
        <p class="muted">The TV shows the board. This phone has your controls${game.secrets && ", and your secrets"}.</p>
        <${NameInput} aria-label="Your name" placeholder="Your name, for the TV" value=${name} onChange=${setName} />
        ${refusal && html`<p class="notice bad" role="alert">${refusal}</p>`}
        <${Button} primary class="large" type="submit" disabled=${sitting}>Take a seat<//>
        <a class="button quiet" href=${links.match(state.id)}>Just watch</a>
      </div>
    </form>
  </div>`;
}

/** A phone that scans the code again goes back to its seat, and does not take a second one. */
async function load(code) {
  const id = await matchOfCode(code);
  return tokensFor(id).length ? go(links.match(id), { replace: true }) : loadMatch(id);
}

export function Sit({ parts: [code = ""] }) {
  const { value, error } = useLoad(() => load(code), []);
  return value
    ? html`<${SitForm} code=${code} ...${value} />`
    : html`<${Loading} error=${error} />`;
}

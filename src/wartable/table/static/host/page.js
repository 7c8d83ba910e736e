/** The host's page: every match at the table, to end, delete or give a new link for. */

import { Button, IconButton } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { hostToken, request, setHostToken } from "../shell/api.js";
import { hasServer } from "../shell/edition.js";
import { Segments } from "../shell/fields.js";
import { listGames } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { queryOf } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { MatchRow, spanOf } from "./match-row.js";

const PAGE_SIZE = 25;

const listMatches = (over, before) =>
  request(`/api/matches${queryOf({ over, before, count: PAGE_SIZE })}`, { token: hostToken() });

function SignIn({ onToken }) {
  const [tried, setTried] = useState(false);
  async function submit(event) {
    event.preventDefault();
    const token = event.target.elements.token.value.trim().replace(/^.*#host=/, "");
    const { host } = await request("/api/table", { token }).catch(() => ({}));
    setTried(true);
    if (!host) return;
    setHostToken(token);
    onToken(token);
  }
  return html`<form class="sheet narrow stack" onSubmit=${submit}>
    <h1>This page is for the host</h1>
    <p>
      If you run this table, open the link that <code>wartable serve</code> printed as it started, or
      paste its token here.
    </p>
    <input name="token" type="password" aria-label="The host's token" autocomplete="off" required />
    ${tried && html`<p class="notice bad" role="alert">That is not the host's token. It is new at each start.</p>`}
    <div class="row end"><${Button} primary type="submit">Continue<//></div>
  </form>`;
}

function Facts({ table, fault }) {
  const kept = table.expire_after ? `for ${spanOf(table.expire_after)}` : "until you delete them";
  return html`<p class="muted">
      ${table.passphrase ? "Starting a game takes the passphrase." : "Anyone who can reach the table may start a game."}
      ${" "}Finished games are kept ${kept}.
    </p>
    ${fault && html`<p class="notice bad" role="alert">${fault}</p>`}`;
}

function MatchList({ games }) {
  const [over, setOver] = useState(false);
  const [changes, setChanges] = useState(0);
  const [pages, setPages] = useState([undefined]);
  const { value, error } = useLoad(() => listMatches(over, pages.at(-1)), [over, pages, changes]);
  // The list that is shown stays while the next one loads, so that the focus keeps its place.
  const [shown] = useState({});
  Object.assign(shown, value);
  if (error || !shown.matches) return html`<${Loading} error=${error} />`;
  const { matches, next, total, total_finished: finished } = shown;
  const refresh = () => setChanges((count) => count + 1);
  function choose(wanted) {
    setOver(wanted);
    setPages([undefined]);
  }
  return html`<div class="row spread">
      <${Segments}
        label="Games"
        value=${over}
        choices=${[
          [false, `Unfinished (${(total - finished).toLocaleString("en")})`],
          [true, `Finished (${finished.toLocaleString("en")})`],
        ]}
        onChange=${choose}
      />
      <${IconButton} icon="again" label="Refresh" onClick=${refresh} />
    </div>
    ${
      matches.length
        ? html`<ul class="card host-rows">
            ${matches.map((match) => html`<${MatchRow} key=${match.id} games=${games} match=${match} onChange=${refresh} />`)}
          </ul>`
        : html`<p class="empty">There are no ${over ? "finished" : "unfinished"} games here.</p>`
    }
    ${
      (next || pages.length > 1) &&
      html`<nav class="row spread" aria-label="Pages">
        <${Button} disabled=${pages.length === 1} onClick=${() => setPages(pages.slice(0, -1))}>Newer<//>
        <span class="muted">Page ${pages.length}</span>
        <${Button} disabled=${!next || !value} onClick=${() => setPages([...pages, next])}>Older<//>
      </nav>`
    }`;
}

async function load() {
  if (!hasServer) throw new Error("This edition runs in your browser alone, so it has no host.");
  const [table, games, fault] = await Promise.all([
    request("/api/table", { token: hostToken() }),
    listGames(),
    request("/healthz").then(
      () => null,
      (refusal) => refusal.message,
    ),
  ]);
  return { table, games, fault };
}

export function Host() {
  const [token, setToken] = useState(hostToken);
  const { value, error } = useLoad(load, [token]);
  useTitle("Host");
  if (!value) return html`<${Loading} error=${error} />`;
  if (!value.table.host) return html`<${SignIn} onToken=${setToken} />`;
  return html`<div class="sheet stack host">
    <h1>Games at your table</h1>
    <${Facts} ...${value} />
    <${MatchList} games=${value.games} />
  </div>`;
}

/** The Lab: a form that asks a question of the bots, and the study that answers it. */

import { html } from "../kit/preact.js";
import { capitalised, hostToken, request } from "../shell/api.js";
import { listGames } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { queryOf, variantIn } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { StudyForm } from "./form.js";
import { STUDIES, StudyView, studyLink } from "./study.js";

function Closed() {
  return html`<div class="sheet narrow stack">
    <h1>The lab is for the host</h1>
    <p>
      A study keeps this computer busy, so only whoever runs the table can start one. If that is you,
      open the host's link, which <code>wartable serve</code> printed as it started.
    </p>
    <p class="muted">Anyone can run a study on their own computer, with <code>wartable audit</code>.</p>
  </div>`;
}

const when = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function Earlier({ studies, games }) {
  const title = (name) => games.find((game) => game.name === name)?.title ?? name;
  return html`<section class="card stack">
    <h2>Earlier studies</h2>
    <ul class="lab-studies">
      ${studies.map(
        ({ id, asked, status, started }) => html`<li key=${id} class="row spread">
          <a href=${studyLink(id)}>${capitalised(asked.study)} ${title(asked.game)} <small class="muted">${when(started)}</small></a>
          <span class=${status === "running" ? "badge accent" : "badge"}>${capitalised(status)}</span>
        </li>`,
      )}
    </ul>
    <small class="muted">The last 50 are kept. Save a report to keep it for good.</small>
  </section>`;
}

async function load(query) {
  const token = hostToken();
  if (!(await request("/api/table", { token })).host) return { closed: true };
  const [games, { studies }] = await Promise.all([listGames(), request(STUDIES, { token })]);
  return { games, studies, earlier: askedIn(query, { games, studies }) };
}

/** What an address asks for: an earlier study again, or the audit of a variant. */
function askedIn(query, { games, studies }) {
  const asked =
    query.study === "audit"
      ? { study: "audit", game: query.game, quick: true, atOnce: true, ...variantIn(query) }
      : studies.find((study) => study.id === query.from)?.asked;
  if (asked && !games.some(({ name }) => name === asked.game))
    throw new Error("This table does not have that game.");
  return asked;
}

export function Lab({ parts: [id], query }) {
  const address = queryOf(query);
  const { value, error } = useLoad(() => load(query), [id, address]);
  useTitle("Lab");
  if (!value) return html`<${Loading} error=${error} />`;
  if (value.closed) return html`<${Closed} />`;
  if (id) return html`<${StudyView} key=${id} id=${id} />`;
  return html`<div class="sheet lab">
    <div class="stack">
      <h1>The balance lab</h1>
      <p class="muted">
        Bots play your rules hundreds of times. An audit tells you what is wrong and what to change.
        The other studies answer one question each, and say what is only noise.
      </p>
    </div>
    <${StudyForm} games=${value.games} earlier=${value.earlier} />
    ${value.studies.length > 0 && html`<${Earlier} ...${value} />`}
  </div>`;
}

/** The Lab: a form that asks a question of the bots, and the study that answers it. */

import { html } from "../kit/preact.js";
import { capitalised, hostToken, request } from "../shell/api.js";
import { listGames } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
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
    <p class="muted">Anyone can run a study on their own computer, with <code>wartable simulate</code>.</p>
  </div>`;
}

function Earlier({ studies, games }) {
  const title = (name) => games.find((game) => game.name === name).title;
  return html`<section class="card stack">
    <h2>Earlier studies</h2>
    <ul class="lab-studies">
      ${studies.map(
        ({ id, asked, status }) => html`<li key=${id} class="row spread">
          <a href=${studyLink(id)}>${capitalised(asked.study)} ${title(asked.game)}</a>
          <span class=${status === "running" ? "badge accent" : "badge"}>${capitalised(status)}</span>
        </li>`,
      )}
    </ul>
    <small class="muted">They are kept until the table stops. Save a report to keep it for good.</small>
  </section>`;
}

async function load() {
  const token = hostToken();
  if (!(await request("/api/table", { token })).host) return { closed: true };
  const [games, { studies }] = await Promise.all([listGames(), request(STUDIES, { token })]);
  return { games, studies };
}

export function Lab({ parts: [id], query }) {
  const { value, error } = useLoad(load, [id]);
  useTitle("Lab");
  if (!value) return html`<${Loading} error=${error} />`;
  if (value.closed) return html`<${Closed} />`;
  if (id) return html`<${StudyView} key=${id} id=${id} />`;
  const earlier = value.studies.find((study) => study.id === query.from)?.asked;
  return html`<div class="sheet lab">
    <div class="stack">
      <h1>The balance lab</h1>
      <p class="muted">
        Changed a rule? Bots play it hundreds of times, and the lab tells you what changed and what
        is only noise.
      </p>
    </div>
    <${StudyForm} games=${value.games} earlier=${earlier} />
    ${value.studies.length > 0 && html`<${Earlier} ...${value} />`}
  </div>`;
}

/** One study, filling in as its games are played. */

import { html, useEffect, useRef, useState } from "../kit/preact.js";
import { capitalised, download, hostToken, pause, request } from "../shell/api.js";
import { addressOf } from "../shell/edition.js";
import { ActionButton, Select } from "../shell/fields.js";
import { Loading } from "../shell/loading.js";
import { go, links } from "../shell/routes.js";
import { saveMatch } from "../shell/saved-matches.js";

export const STUDIES = "/api/lab/studies";
export const studyLink = (id) => `${links.lab}/${id}`;

const POLL_MILLISECONDS = 500;
const ENDED = {
  done: "The study is complete.",
  stopped: "Stopped early, by you or after 15 minutes. This is what it had found.",
  failed: "The study failed.",
};

function useStudy(id) {
  const [result, setResult] = useState({});
  useEffect(() => {
    let wanted = true;
    async function follow() {
      while (wanted) {
        const latest = await request(`${STUDIES}/${id}`, { token: hostToken() }).then(
          (study) => ({ study }),
          (error) => ({ error }),
        );
        if (wanted) setResult(latest);
        if (latest.study?.status !== "running" && !latest.error?.temporary) return;
        await pause(POLL_MILLISECONDS);
      }
    }
    follow();
    return () => {
      wanted = false;
    };
  }, [id]);
  return result;
}

function Progress({ study: { id, step } }) {
  const [stopping, setStopping] = useState(false);
  const share = step ? step.done / step.total : 0;
  async function stop() {
    await request(`${STUDIES}/${id}/stop`, { method: "POST", token: hostToken() });
    setStopping(true);
  }
  return html`<div class="row spread">
      <strong>${stopping ? "Stopping…" : `${step?.doing ?? "Starting"}: ${Math.floor(100 * share)}%`}</strong>
      <${ActionButton} action=${stop} disabled=${stopping}>Stop<//>
    </div>
    <progress aria-label="Progress" value=${share} />`;
}

function PlayLink({ game, variants, first }) {
  const [chosen, choose] = useState(Math.min(first, variants.length - 1));
  const choices = variants.map(({ label }, at) => [at, label]);
  return html`${variants.length > 1 && html`<${Select} aria-label="Variant" value=${chosen} choices=${choices} onChange=${choose} />`}
    <a class="button primary" href=${links.setup(game, variants[chosen])}>Play this variant</a>`;
}

/** The table makes `markup` from a template that escapes all text. It keeps its own styles. */
function Report({ markup }) {
  const host = useRef();
  useEffect(() => {
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    if (!root.firstChild)
      root.innerHTML = `<link rel="stylesheet" href="${addressOf("/lab/report.css")}"><div></div>`;
    root.lastChild.innerHTML = markup;
  }, [markup]);
  return html`<div ref=${host} />`;
}

function Examples({ examples }) {
  const watch = (record) => async () => {
    const { id } = await request("/api/records", { body: new Blob([record]) });
    saveMatch(id);
    go(links.review(id));
  };
  return html`<div class="row tight">
    ${examples.map(({ title, record }, at) => html`<${ActionButton} key=${at} title=${title} action=${watch(record)}>Watch a game with flaw ${at + 1}<//>`)}
  </div>`;
}

function Ended({ study: { id, asked, status, error, variants = [], examples = [] } }) {
  const save = (file) => () =>
    download(`${STUDIES}/${id}/${file}`, { token: hostToken(), name: `${asked.game}-${file}` });
  return html`${error && html`<p class="notice bad" role="alert">${capitalised(error)}</p>`}
    <div class="row tight">
      ${variants.length > 0 && html`<${PlayLink} game=${asked.game} variants=${variants} first=${asked.study === "audit" ? 1 : Infinity} />`}
      ${
        status !== "failed" &&
        html`<${ActionButton} action=${save("report.html")}>Save the report<//>
          <${ActionButton} action=${save("results.json")}>Save as JSON<//>`
      }
      <a class="button" href="${links.lab}?from=${id}">Change the study</a>
    </div>
    ${examples.length > 0 && html`<${Examples} examples=${examples} />`}`;
}

export function StudyView({ id }) {
  const { study, error } = useStudy(id);
  if (!study) return html`<${Loading} error=${error} />`;
  const running = study.status === "running";
  return html`<div class="sheet stack">
    <section class="card lab-controls" aria-label="Study" data-status=${study.status}>
      <p role="status" class=${study.status === "stopped" ? "notice" : "unseen"}>${ENDED[study.status]}</p>
      <${running ? Progress : Ended} study=${study} />
    </section>
    <${Report} markup=${study.html ?? ""} />
  </div>`;
}

import { html, useLayoutEffect, useRef } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { Select } from "../shell/fields.js";
import { findGame } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { go, links, variantIn, variantQuery } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { inWords } from "./options-form.js";
import { PrintKit } from "./print-kit.js";

/** The table makes this markup from the game's own files; no user's text is in it. */
const fetchRules = async (name, variant) =>
  (await request(`/api/games/${name}/rules${variantQuery(variant)}`)).html;

function Rulebook({ markup }) {
  const article = useRef();
  useLayoutEffect(() => {
    article.current.innerHTML = markup;
    for (const table of article.current.querySelectorAll("table")) table.tabIndex = 0;
  }, [markup]);
  return html`<article class="rulebook" ref=${article}></article>`;
}

function Contents({ markup }) {
  const titles = [...markup.matchAll(/<h2[^>]*>(.*?)<\/h2>/gs)].map(
    ([, title]) => new DOMParser().parseFromString(title, "text/html").body.textContent,
  );
  function visit(index) {
    const heading = document.querySelectorAll(".rulebook h2")[index];
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }
  return html`<nav class="contents" aria-label="Contents">
    ${titles.map((title, index) => html`<button type="button" onClick=${() => visit(index)}>${title}</button>`)}
  </nav>`;
}

export function RulesDialog({ game, onClose }) {
  const { value, error } = useLoad(() => fetchRules(game.name, game.variant), []);
  return html`<${Dialog} wide title="Rules of this game" onClose=${onClose}>
    ${value ? html`<${Rulebook} markup=${value} />` : html`<${Loading} error=${error} />`}
  <//>`;
}

async function load(name, query) {
  const [game, variant] = [await findGame(name), variantIn(query)];
  return { game, variant, markup: await fetchRules(name, variant) };
}

export function RulePage({ parts: [name], query }) {
  const { value, error } = useLoad(() => load(name, query), []);
  useTitle(value && `Rules of ${value.game.title}`);
  if (!value) return html`<${Loading} error=${error} />`;
  const { game, markup } = value;
  const variant = { ...value.variant, preset: value.variant.preset ?? "standard" };
  const presets = game.presets.map(({ name }) => [name, inWords(name)]);
  const own = Object.keys(variant.options).length > 0;
  return html`<div class="sheet rule-page">
    <div class="rule-aside stack">
      <${Select}
        aria-label="Preset"
        value=${own ? "" : variant.preset}
        choices=${own ? [["", "Your variant"], ...presets] : presets}
        onChange=${(preset) => go(links.rules(name, { preset }), { replace: true })}
      />
      <a class="button primary" href=${links.setup(name, variant)}>Play by these rules</a>
      <${PrintKit} game=${game} variant=${variant} />
      <${Contents} markup=${markup} />
    </div>
    <${Rulebook} markup=${markup} />
  </div>`;
}

/** The form for a study. The table checks all of it, and its refusal is shown as it stands. */

import { Button, IconButton } from "../kit/buttons.js";
import { html, useEffect, useState } from "../kit/preact.js";
import { inWords, OptionsForm, useVariant } from "../lobby/options-form.js";
import { hostToken, request } from "../shell/api.js";
import { Field, Segments, Select, Toggle, useAction } from "../shell/fields.js";
import { go } from "../shell/routes.js";
import { STUDIES, studyLink } from "./study.js";

const QUESTIONS = {
  audit: "What is wrong with my game, and what would mend it?",
  simulate: "Who wins, and how do games run?",
  compare: "Does a change make a real difference?",
  sweep: "What does each value of an option do?",
  tune: "What is the smallest change that meets my targets?",
};
const MOST_RANGES = { sweep: 2, tune: 12 };
const STEPS = 12;

/** The options that can be varied. Each entry of a list is one, such as `reach.fighter`. */
const scalarsOf = ({ options }) =>
  options.flatMap((option) => {
    if (option.kind !== "numbers") return option.kind === "text" ? [] : [option];
    return option.entries.map((at) => ({
      ...option,
      kind: "number",
      name: `${option.name}.${at}`,
    }));
  });

/** Values to start from: all of them, or a dozen steps through a long range. */
function suggest({ name, kind, low, high, values = [false, true] }) {
  if (kind !== "number") return `${name}=${values.join(",")}`;
  const step = Math.ceil((high - low + 1) / (STEPS + 1));
  return `${name}=${low}..${high}${step > 1 ? `:${step}` : ""}`;
}

const Text = ({ onChange, ...rest }) =>
  html`<input type="text" required autocapitalize="off" spellcheck=${false} onInput=${({ target }) => onChange(target.value)} ...${rest} />`;

/** Rows that can be added and removed. `row(item, change, index)` draws one. */
function Rows({ noun, items, fresh, onChange, row }) {
  const change = (at) => (item) => onChange(items.with(at, item));
  return html`${items.map(
    (item, at) => html`<div key=${at} class="lab-row">
        ${row(item, change(at), at)}
        ${
          items.length > 1 &&
          html`<${IconButton} icon="close" label="Remove ${noun} ${at + 1}" onClick=${() => onChange(items.toSpliced(at, 1))} />`
        }
      </div>`,
  )}
    ${fresh !== undefined && html`<${Button} class="lab-add" onClick=${() => onChange([...items, fresh])}>Another ${noun}<//>`}`;
}

function Ranges({ game, vary, most, onChange }) {
  const options = scalarsOf(game);
  const named = (name) => options.find((option) => option.name === name);
  const unused = options.filter(({ name }) => !vary.some((v) => v.startsWith(`${name}=`)));
  const choices = options.map(({ name }) => [name, inWords(name).replace(".", ": ")]);
  function row(range, change, at) {
    const [name, ...values] = range.split("=");
    return html`<${Select} aria-label="Option ${at + 1}" value=${name} choices=${choices} onChange=${(other) => change(suggest(named(other)))} />
      <${Text} aria-label="Values of option ${at + 1}" value=${values.join("=")} onChange=${(text) => change(`${name}=${text}`)} />`;
  }
  const fresh = vary.length < most && unused.length > 0 ? suggest(unused[0]) : undefined;
  return html`<section class="card stack">
    <h2>Options to vary</h2>
    <p class="field-help">Write values as <code>3,4,5</code>, <code>2..6</code> or, in steps, <code>5..20:5</code>.</p>
    <${Rows} noun="option" items=${vary} fresh=${fresh} onChange=${onChange} row=${row} />
  </section>`;
}

function Targets({ targets, solo, onChange }) {
  const examples = solo
    ? ["win chance 50%", "turns under 10"]
    : ["draws under 5%", "seats 20 to 30%", "first mover under 55%", "turns 20 to 40"];
  const row = (target, change, at) =>
    html`<${Text} aria-label="Target ${at + 1}" value=${target} onChange=${change} />`;
  return html`<section class="card stack">
    <h2>Targets</h2>
    <p class="field-help">Such as ${examples.map((each, at) => html`${at > 0 && ", "}<code>${each}</code>`)}.</p>
    <${Rows} noun="target" items=${targets} fresh="" onChange=${onChange} row=${row} />
  </section>`;
}

function Players({ game, names, form, set }) {
  const choices = game.bots.map((bot) => [bot, inWords(bot)]);
  const bot = (label, at) => html`<${Field} key=${at} label=${label}>
    <${Select} value=${form.bots[at]} choices=${choices} onChange=${(name) => set({ bots: form.bots.with(at, name) })} />
  <//>`;
  const number = (key, limits) =>
    html`<input type="number" required ...${limits} value=${form[key]} onInput=${({ target }) => set({ [key]: target.value })} />`;
  const mix = (on) => set({ bots: (on ? names : [0]).map(() => form.bots[0]) });
  return html`<section class="card stack">
    <h2>The games</h2>
    ${form.bots.map((_, at) => bot(form.bots.length > 1 ? `Bot ${at + 1}` : "Bot", at))}
    ${
      names.length > 1 &&
      html`<${Field} label="Mix the bots" help="One for each seat. They change seats after each game.">
        <${Toggle} checked=${form.bots.length > 1} onChange=${mix} />
      <//>`
    }
    <${Field} label="Games" help="Of each variant. Four times as many halve the doubt.">
      ${number("games", { min: 1, max: 100_000 })}
    <//>
    <${Field} label="Seed" help="The same seed repeats the study.">${number("seed")}<//>
    <${Field} label="Details" help="Lead changes, heat maps and sample games. It takes longer.">
      <${Toggle} checked=${form.details} onChange=${(details) => set({ details })} />
    <//>
  </section>`;
}

function Depth({ form, set }) {
  return html`<section class="card stack">
    <${Field} label="Thorough" help="Four times the games. It finds slighter flaws, and takes minutes.">
      <${Toggle} checked=${!form.quick} onChange=${(thorough) => set({ quick: !thorough })} />
    <//>
  </section>`;
}

const rulesOf = ({ preset, options }) => ({ preset, options });

function GameForm({ game, study, earlier }) {
  const base = useVariant(game, { preset: game.presets[0].name, ...earlier });
  const rival = useVariant(game, earlier.variants?.[0] ?? { preset: game.presets[1]?.name });
  const names = base.checked?.seat_names ?? game.seat_names.slice(0, game.presets[0].seats);
  const solo = game.presets[0].seats === 1;
  const [chosen, choose] = useState({
    bots: earlier.bots ?? ["easy"],
    games: earlier.games ?? 200,
    seed: earlier.seed ?? 0,
    details: earlier.details ?? true,
    quick: earlier.study === "audit" ? earlier.quick : true,
    vary: earlier.vary?.length ? earlier.vary : scalarsOf(game).slice(0, 1).map(suggest),
    targets: earlier.targets?.length
      ? earlier.targets
      : [solo ? "win chance 50%" : "draws under 5%"],
  });
  const [refusal, setRefusal] = useState();
  const set = (changes) => choose((now) => ({ ...now, ...changes }));
  const form = {
    ...chosen,
    bots: chosen.bots.length > 1 ? names.map((_, at) => chosen.bots[at] ?? "easy") : chosen.bots,
    vary: chosen.vary.slice(0, MOST_RANGES[study] ?? 0),
    targets: study === "tune" ? chosen.targets : [],
    variants: study === "compare" ? [rulesOf(rival)] : [],
  };
  const [start, starting] = useAction(() => {
    const numbers = { games: Number(form.games), seed: Number(form.seed) };
    const body = { study, game: game.name, ...rulesOf(base), ...form, ...numbers };
    return request(STUDIES, { body, token: hostToken() }).then(
      ({ id }) => go(studyLink(id), { replace: earlier.atOnce }),
      setRefusal,
    );
  });
  useEffect(() => {
    if (earlier.atOnce) start();
  }, []);
  const rules = (title, variant) => html`<section class="card stack" aria-label=${title}>
    <h2>${title}</h2>
    <${OptionsForm} game=${game} variant=${variant} />
  </section>`;
  return html`<form class="stack" onSubmit=${start} onInput=${() => setRefusal()}>
    ${rules("Rules", base)}
    ${study === "compare" && rules("Against", rival)}
    ${form.vary.length > 0 && html`<${Ranges} game=${game} vary=${form.vary} most=${MOST_RANGES[study]} onChange=${(vary) => set({ vary })} />`}
    ${study === "tune" && html`<${Targets} targets=${form.targets} solo=${solo} onChange=${(targets) => set({ targets })} />`}
    <${study === "audit" ? Depth : Players} game=${game} names=${names} form=${form} set=${set} />
    ${refusal && html`<p class="notice bad" role="alert">${refusal.message}</p>`}
    <${Button} primary class="large" type="submit" disabled=${starting}>${study === "audit" ? "Audit the game" : "Run the study"}<//>
  </form>`;
}

/** `earlier` fills the form in. With `atOnce` among its keys, the form is also sent. */
export function StudyForm({ games, earlier }) {
  const [name, setName] = useState(
    earlier?.game ?? (games.find((g) => g.on_home_page) ?? games[0]).name,
  );
  const [wanted, setStudy] = useState(earlier?.study ?? "audit");
  const game = games.find((each) => each.name === name);
  const studies = Object.keys(QUESTIONS).slice(0, scalarsOf(game).length > 0 ? undefined : 2);
  const study = studies.includes(wanted) ? wanted : studies[0];
  const card = (kind) => [
    kind,
    html`<strong>${inWords(kind)}</strong><small>${QUESTIONS[kind]}</small>`,
  ];
  return html`<div class="stack lab-form">
    <section class="card stack">
      <h2>The question</h2>
      <${Field} label="Game">
        <${Select} value=${name} choices=${games.map((each) => [each.name, each.title])} onChange=${setName} />
      <//>
      <${Segments} class="presets lab-questions" label="Study" value=${study} choices=${studies.map(card)} onChange=${setStudy} />
    </section>
    <${GameForm} key=${name} game=${game} study=${study} earlier=${earlier?.game === name ? earlier : {}} />
  </div>`;
}

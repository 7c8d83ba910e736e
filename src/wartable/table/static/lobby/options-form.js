/** The form for a variant, made from a game's declarations. The table checks every value. */

import { Button, classes } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { capitalised, request } from "../shell/api.js";
import { Field, Segments, Select, Toggle } from "../shell/fields.js";
import { useLoad } from "../shell/loading.js";
import { variantQuery } from "../shell/routes.js";

const LISTED_AT_MOST = 33;

export const inWords = (name) => capitalised(String(name).replace(/_|(?<=[a-z]{2})(?=\d)/g, " "));

const recommendedFirst = (game) =>
  [...game.presets].sort((a, b) => Number(b.recommended) - Number(a.recommended));

/** A variant being chosen. `options` holds what differs from the preset, and `values` everything. */
export function useVariant(game, first = {}) {
  const [chosen, choose] = useState(() => {
    const plain = Object.keys(first.options ?? {}).length > 0 && "standard";
    return {
      preset: first.preset || plain || recommendedFirst(game)[0].name,
      options: first.options ?? {},
    };
  });
  const usual = game.presets.find(({ name }) => name === chosen.preset)?.options ?? {};
  const changed = (options) =>
    Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== usual[name]));
  const path = `/api/games/${game.name}/variant${variantQuery(chosen)}`;
  const { value, error } = useLoad(() => request(path), [path]);
  return {
    preset: chosen.preset,
    options: changed(chosen.options),
    values: { ...usual, ...chosen.options },
    checked: value ?? null,
    error,
    check: async () => value ?? request(path),
    setPreset: (preset) => choose({ preset, options: {} }),
    setOption: (name, value) =>
      choose((now) => ({ ...now, options: changed({ ...now.options, [name]: value }) })),
  };
}

export const valuesOf = ({ values, low, high }) =>
  values ?? Array.from({ length: high - low + 1 }, (_, step) => low + step);

/** A number counts once it is entered. Until then its draft outlasts any redrawing of the form. */
function NumberInput({ value, onChange, ...rest }) {
  const [draft, setDraft] = useState(null);
  function enter({ target }) {
    setDraft(null);
    onChange(target.value === "" ? "" : Number(target.value));
  }
  return html`<input type="number" value=${draft ?? value} ...${rest}
    onInput=${({ target }) => setDraft(target.value)} onChange=${enter} />`;
}

function Control({ option, value, onChange }) {
  const { kind, name, low, high } = option;
  if (kind === "switch")
    return html`<${Toggle} name=${name} checked=${value} onChange=${onChange} />`;
  if (kind === "number" && high - low >= LISTED_AT_MOST) {
    return html`<${NumberInput} name=${name} min=${low} max=${high} value=${value} onChange=${onChange} />`;
  }
  const values = valuesOf(option);
  const offered = values.includes(value) ? values : [...values, value];
  const choices = offered.map((choice) => [choice, inWords(choice ?? "")]);
  return html`<${Select} name=${name} value=${value} choices=${choices} onChange=${onChange} />`;
}

function presetCard({ name, help, recommended }) {
  const words = html`<strong>${inWords(name)}</strong>
    ${recommended && html`<span class="badge accent">Recommended</span>`}
    <small>${help}</small>`;
  return [name, words];
}

export function OptionsForm({ game, variant }) {
  const { error, options, values } = variant;
  const changes = Object.keys(options).length;
  const [startsOpen] = useState(changes > 0);
  const placed = game.options.some(({ name }) => name === error?.key);
  return html`<div class="stack">
    <${Segments}
      class="presets"
      label="Preset"
      value=${variant.preset}
      choices=${recommendedFirst(game).map(presetCard)}
      onChange=${variant.setPreset}
    />
    ${
      game.options.length > 0 &&
      html`<details class="options" open=${startsOpen}>
        <summary>Change the rules ${changes > 0 && html`<span class="badge">${changes} changed</span>`}</summary>
        <div class="option-grid">
          ${game.options.map(
            (
              option,
            ) => html`<div key=${option.name} class=${classes(option.name in options && "changed")}>
              <${Field} label=${inWords(option.name)} help=${option.help} error=${error?.key === option.name && error.message}>
                <${Control}
                  option=${option}
                  value=${values[option.name]}
                  onChange=${(value) => variant.setOption(option.name, value)}
                />
              <//>
            </div>`,
          )}
        </div>
        <${Button} class="quiet" icon="undo" disabled=${!changes} onClick=${() => variant.setPreset(variant.preset)}>
          Back to the preset
        <//>
      </details>`
    }
    ${error && !placed && html`<p class="notice bad" role="alert">${error.message}</p>`}
  </div>`;
}

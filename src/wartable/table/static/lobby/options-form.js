/** The form for a variant, made from a game's declarations. The table checks every value. */

import { Button } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useState } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { Segments } from "../shell/fields.js";
import { useLoad } from "../shell/loading.js";
import { links, variantQuery } from "../shell/routes.js";
import { inWords, OptionGrid, OptionTables } from "./option-controls.js";

export { inWords, valuesOf } from "./option-controls.js";

const recommendedFirst = (game) =>
  [...game.presets].sort((a, b) => Number(b.recommended) - Number(a.recommended));

const presetValues = (game, preset) =>
  game.presets.find(({ name }) => name === preset)?.options ?? {};

/** The options that differ from the preset, with entries such as "speed.bit" put in their lists. */
function tidied(game, { preset, options }) {
  const usual = presetValues(game, preset);
  const whole = {};
  for (const [key, value] of Object.entries(options)) {
    const [name, entry] = key.split(".");
    const at = game.options.find((option) => option.name === name)?.entries?.indexOf(entry) ?? -1;
    const list = whole[name] ?? usual[name];
    if (at < 0 || !Array.isArray(list)) whole[key] = value;
    else whole[name] = list.map((old, index) => (index === at ? value : old));
  }
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name]);
  return { preset, options: Object.fromEntries(Object.entries(whole).filter(differs)) };
}

/** A variant being chosen. `options` holds what differs from the preset, and `values` everything. */
export function useVariant(game, first = {}) {
  const [chosen, choose] = useState(() => {
    const plain = Object.keys(first.options ?? {}).length > 0 && "standard";
    const preset = first.preset || plain || recommendedFirst(game)[0].name;
    return tidied(game, { preset, options: first.options ?? {} });
  });
  const usual = presetValues(game, chosen.preset);
  const path = `/api/games/${game.name}/variant${variantQuery(chosen)}`;
  const { value, error } = useLoad(() => request(path), [path]);
  const setOptions = (changes) =>
    choose((now) => tidied(game, { ...now, options: { ...now.options, ...changes } }));
  return {
    ...chosen,
    usual,
    values: { ...usual, ...chosen.options },
    checked: value ?? null,
    error,
    check: async () => value ?? request(path),
    set: (variant) => choose(tidied(game, variant)),
    setPreset: (preset) => choose({ preset, options: {} }),
    setOptions,
    setOption: (name, value) => setOptions({ [name]: value }),
  };
}

function presetCard({ name, help, recommended }) {
  const words = html`<strong>${inWords(name)}</strong>
    ${recommended && html`<span class="badge accent">Recommended</span>`}
    <small>${help}</small>`;
  return [name, words];
}

export function OptionsForm({ game, variant }) {
  const { error, preset, options } = variant;
  const changes = Object.keys(options).length;
  const [startsOpen] = useState(changes > 0);
  const placed = game.options.some(({ name, kind }) => name === error?.key && kind !== "numbers");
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
        <${OptionGrid} options=${game.options} variant=${variant} />
        <${OptionTables} options=${game.options} variant=${variant} />
        <${Button} class="quiet" icon="undo" disabled=${!changes} onClick=${() => variant.setPreset(variant.preset)}>
          Back to the preset
        <//>
        ${
          game.offers.includes("editor") &&
          html`<a class="button quiet" href=${links.design(game.name, { preset, options })}>
            <${Icon} name="sliders" />Draw the board
          </a>`
        }
      </details>`
    }
    ${error && !placed && html`<p class="notice bad" role="alert">${error.message}</p>`}
  </div>`;
}

/**
 * The designer's screen: change a game's rules, and then play, audit, print, save or share them.
 * It knows no game. One that brings `page/editor/editor.js` has its board drawn there.
 */

import { IconButton } from "../kit/buttons.js";
import { html, useLayoutEffect, useRef } from "../kit/preact.js";
import { inWords, OptionGrid, OptionTables } from "../lobby/option-controls.js";
import { useVariant } from "../lobby/options-form.js";
import { requestText } from "../shell/api.js";
import { addressOf } from "../shell/edition.js";
import { Field, Select } from "../shell/fields.js";
import { addArt, addStyles, findGame } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links, variantIn, variantQuery } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { NextSteps, OpenFile } from "./next-steps.js";
import { useUndo } from "./undo.js";

/** A game with no editor is shown by a position under the last rules that were valid. */
function Preview({ game, rules }) {
  const path = `/api/games/${game.name}/picture.svg${variantQuery(rules)}`;
  const { value } = useLoad(() => requestText(path), [path]);
  const svg = useRef();
  svg.current = value ?? svg.current;
  return (
    svg.current &&
    html`<img class="design-preview" alt="A position under these rules"
      src="data:image/svg+xml,${encodeURIComponent(svg.current)}" />`
  );
}

/** The address always holds the design, so that a reload or the Back button loses nothing. */
function useAddress(address) {
  useLayoutEffect(() => {
    try {
      history.replaceState(null, "", address);
    } catch {
      // Safari refuses more than 100 changes in a few seconds. The next edit catches up.
    }
  }, [address]);
}

function DesignForm({ game, first, Editor }) {
  const variant = useVariant(game, first);
  const { preset, options, values, checked, error } = variant;
  const rules = { preset, options };
  const edits = useUndo(rules, variant.set);
  useAddress(links.design(game.name, rules));
  const hasTables = game.options.some(({ kind }) => kind === "numbers");
  return html`<div class="sheet design">
    <div class="row spread design-head">
      <h1>Design: ${game.title}</h1>
      <div class="row tight">
        <${IconButton} icon="undo" label="Undo" disabled=${!edits.undo} onClick=${edits.undo} />
        <${IconButton} icon="redo" label="Redo" disabled=${!edits.redo} onClick=${edits.redo} />
        <${OpenFile} game=${game} onOpen=${variant.set} />
      </div>
    </div>
    <section class="card stack design-board" aria-label="The board">
      ${
        Editor
          ? html`<${Editor} options=${values} layout=${checked?.layout} setOptions=${variant.setOptions} />`
          : html`<${Preview} game=${game} rules=${rules} />`
      }
      <div role="alert">${error && html`<p class="notice bad">${error.message}</p>`}</div>
    </section>
    <div class="stack design-side">
      <${NextSteps} game=${game} rules=${rules} disabled=${Boolean(error)} />
      ${
        hasTables &&
        html`<section class="card" aria-label="The pieces">
          <${OptionTables} options=${game.options} variant=${variant} />
        </section>`
      }
    </div>
    <section class="card stack design-options">
      <h2>Rules</h2>
      <${Field} label="Start from" help="Your changes are laid over this preset.">
        <${Select} name="preset" value=${preset} choices=${game.presets.map(({ name }) => [name, inWords(name)])}
          onChange=${(preset) => variant.set({ preset, options })} />
      <//>
      <${OptionGrid} options=${game.options} variant=${variant} />
    </section>
  </div>`;
}

async function load(name, query) {
  const game = await findGame(name);
  const first = variantIn(query);
  if (!game.offers.includes("editor")) return { game, first };
  const folder = `/games/${name}/page/editor`;
  const [{ Editor }] = await Promise.all([
    import(addressOf(`${folder}/editor.js`)),
    addStyles(`${folder}/editor.css`),
    addArt(game),
  ]);
  return { game, first, Editor };
}

export function Designer({ parts: [name], query }) {
  const { value, error } = useLoad(() => load(name, query), []);
  useTitle(value && `Design: ${value.game.title}`);
  return value ? html`<${DesignForm} ...${value} />` : html`<${Loading} error=${error} />`;
}

import { classes, IconButton } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { inWords } from "../lobby/options-form.js";
import { RulesDialog } from "../lobby/rules.js";

function variantWords({ presets, variant }) {
  const usual = presets.find(({ name }) => name === variant.preset).options;
  const rules = Object.keys(usual).filter((name) => name !== "players");
  const changed = rules.some((name) => usual[name] !== variant.options[name]);
  return inWords(variant.preset) + (changed ? ", changed" : "");
}

/** The frame of every screen with a board: `lead` goes above the stage on a phone, the rest below. */
export function BoardScreen({
  game,
  subtitle = variantWords(game),
  lead,
  stage,
  children,
  ...rest
}) {
  const [rules, showRules] = useState(false);
  return html`<div class=${classes("board-screen", rest.class)}>
    <div class="screen-lead">
      <div class="screen-title">
        <h1>${game.title}</h1>
        <span class="muted" title=${game.variant.label}>${subtitle}</span>
        <${IconButton} icon="book" label="Rules of this game" onClick=${() => showRules(true)} />
      </div>
      ${lead}
    </div>
    ${stage}
    <div class="screen-side">${children}</div>
    ${rules && html`<${RulesDialog} game=${game} onClose=${() => showRules(false)} />`}
  </div>`;
}

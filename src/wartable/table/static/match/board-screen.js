import { classes, IconButton } from "../kit/buttons.js";
import { html, useRef, useState } from "../kit/preact.js";
import { RulesDialog } from "../lobby/rules.js";
import { variantWords } from "../lobby/variant-words.js";
import { useKeptFocus, useRoomAround } from "./screen-hooks.js";

/** The frame of every screen with a board: `lead` goes above the stage on a phone, the rest below. */
export function BoardScreen({
  game,
  subtitle = variantWords(game, game.variant),
  lead,
  stage,
  children,
  ...rest
}) {
  const [rules, showRules] = useState(false);
  const screen = useRef();
  useRoomAround(screen);
  useKeptFocus(screen);
  return html`<div ref=${screen} class=${classes("board-screen", rest.class)}>
    <div class="screen-lead">
      <div class="screen-title">
        <h1>${game.title}</h1>
        <span class="muted">${subtitle}</span>
        <${IconButton} icon="book" label="Rules of this game" onClick=${() => showRules(true)} />
      </div>
      ${lead}
    </div>
    ${stage}
    <div class="screen-side">${children}</div>
    ${rules && html`<${RulesDialog} game=${game} onClose=${() => showRules(false)} />`}
  </div>`;
}

import { html } from "../kit/preact.js";

/** A game's picture, once its art is in the page. One with no art gets its initial on a pattern. */
export function Cover({ game }) {
  const symbol = `${game.name}-cover`;
  return document.getElementById(symbol)
    ? html`<svg class="cover" viewBox="0 0 160 100" aria-hidden="true">
        <use href="#${symbol}" width="160" height="100" />
      </svg>`
    : html`<svg class="cover plain-cover" viewBox="0 0 160 100" aria-hidden="true">
        <path d="M80 18l28 16v32L80 82 52 66V34zM80 2l42 24v48L80 98 38 74V26zM80-14l56 32v64l-56 32-56-32V18z" />
        <text x="80" y="62">${[...game.title][0]}</text>
      </svg>`;
}

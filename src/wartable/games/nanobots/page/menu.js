/** The choice between several things that a tap on a ship could mean. It opens beside the ship. */

import { Button, html, useLayoutEffect, useRef } from "/static/kit.js";
import { label } from "./words.js";

const GAP_PIXELS = 6;
const ORDER = ["shoot", "detonate", "join", "gather", "shield", "select"];

function moveOf({ kind, holds, moves }) {
  if (kind === "gather") return undefined;
  return holds ? `select ${holds}` : moves.at(-1);
}

function placeBeside(menu, space) {
  const frame = menu.offsetParent.getBoundingClientRect();
  const { left, width, top, bottom } = space.getBoundingClientRect();
  const x = left + width / 2 - menu.offsetWidth / 2 - frame.left;
  const fitsBelow = bottom + GAP_PIXELS + menu.offsetHeight <= frame.bottom;
  const y = fitsBelow ? bottom + GAP_PIXELS : top - GAP_PIXELS - menu.offsetHeight;
  menu.style.left = `${Math.max(0, Math.min(x, frame.width - menu.offsetWidth))}px`;
  menu.style.top = `${Math.max(0, y - frame.top)}px`;
}

export function Menu({ board, selection }) {
  const menu = useRef();
  const { space: asked, choices } = selection.asked;

  useLayoutEffect(() => {
    const element = menu.current;
    const space = element.offsetParent.querySelector(`[data-space="${asked}"]`);
    const dismiss = (event) => element.contains(event.target) || selection.ask(null);
    placeBeside(element, space);
    element.querySelector("button").focus({ preventScroll: true });
    addEventListener("pointerdown", dismiss);
    return () => {
      removeEventListener("pointerdown", dismiss);
      if (element.contains(document.activeElement)) space.focus({ preventScroll: true });
    };
  }, []);

  function press(event) {
    const buttons = [...menu.current.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (step) buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
    else if (event.key === "Escape") selection.ask(null);
    else return;
    event.preventDefault();
  }

  const choice = (offer, words = label(offer)) =>
    html`<${Button} data-move=${moveOf(offer)} onClick=${() => selection.take(offer)}>${words}<//>`;
  const ejections = (boosted, title) => {
    const amounts = choices.filter((offer) => offer.kind === "eject" && offer.boosted === boosted);
    const size = board.ships[asked]?.size;
    return (
      amounts.length > 0 &&
      html`<div class="nanobots-amounts">
        <span>${title}</span>
        ${amounts.map((offer) => choice(offer, html`<i class="unseen">Eject </i>${offer.amount}<small><i class="unseen">, to make size </i><i aria-hidden="true">→</i>${size + offer.amount}</small>`))}
      </div>`
    );
  };
  const plain = ORDER.flatMap((kind) => choices.filter((offer) => offer.kind === kind));
  return html`<div class="nanobots-menu" ref=${menu} role="group" aria-label="Orders for ${asked}"
    onkeydown=${press}>
    ${ejections(false, "Eject into it")}
    ${ejections(true, "Eject with the booster")}
    ${plain.map((offer) => choice(offer, offer.holds && "Select it instead"))}
  </div>`;
}

import { Button } from "../kit/buttons.js";
import { html, useEffect, useRef } from "../kit/preact.js";
import { namesOf } from "./words.js";

/** What a shared screen shows between two players who have secrets. No board is drawn behind it. */
export function Curtain({ session }) {
  const { game, state, mover } = session;
  const seat = mover?.state.seat;
  const name = namesOf(state.seats)[seat - 1];
  const curtain = useRef();
  useEffect(() => curtain.current.querySelector("button")?.focus({ preventScroll: true }), [seat]);

  function lift() {
    session.liftCurtain();
    requestAnimationFrame(() => document.querySelector(".stage")?.focus({ preventScroll: true }));
  }

  return html`<section class="stage curtain" aria-label="Curtain" ref=${curtain}>
    ${
      mover
        ? html`<span class="swatch" style=${{ "--colour": game.colourOf(seat) }}></span>
          <h2>Pass the screen to <bdi>${name}</bdi></h2>
          <p>Everyone else, look away.</p>
          <${Button} class="large" onClick=${lift}>I am <bdi>${name}</bdi><//>`
        : html`<h2>Waiting for the others</h2><p>Nobody at this screen is to move yet.</p>`
    }
  </section>`;
}

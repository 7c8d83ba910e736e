import { Button } from "../kit/buttons.js";
import { html, useEffect, useRef } from "../kit/preact.js";
import { namesOf } from "./words.js";

/** What a shared screen shows between two players who have secrets. No board is drawn behind it. */
export function Curtain({ session }) {
  const { game, state, mover, viewer, connections } = session;
  const names = namesOf(state.seats);
  const nameAt = (connection) => html`<bdi>${names[connection.state.seat - 1]}</bdi>`;
  const curtain = useRef();
  useEffect(() => {
    if (mover) curtain.current.querySelector("button").focus({ preventScroll: true });
  }, [mover]);

  const lifting = (connection) => () => {
    session.liftCurtain(connection);
    requestAnimationFrame(() => document.querySelector(".stage")?.focus({ preventScroll: true }));
  };
  const mayMendDie = state.dice === "real" && viewer !== mover && state.undo;

  return html`<section class="stage curtain" aria-label="Curtain" ref=${curtain}>
    ${
      mover
        ? html`<span class="swatch" style=${{ "--colour": game.colourOf(mover.state.seat) }}></span>
          <h2>Pass the screen to ${nameAt(mover)}</h2>
          <p>Everyone else, look away.</p>
          <${Button} class="large" onClick=${lifting(mover)}>I am ${nameAt(mover)}<//>
          ${mayMendDie && html`<${Button} class="small" icon="undo" onClick=${lifting(viewer)}>Back to ${nameAt(viewer)}<//>`}`
        : html`<h2>Waiting for <bdi>${names[state.to_move - 1] ?? "the others"}</bdi></h2>
          <p>Nobody at this screen is to move yet. To see the board meanwhile, have the others look away.</p>
          <div class="row tight">
            ${connections.map((connection) => html`<${Button} onClick=${lifting(connection)}>Look as ${nameAt(connection)}<//>`)}
          </div>`
    }
  </section>`;
}

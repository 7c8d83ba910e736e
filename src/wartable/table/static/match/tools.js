/** The row of tools under a match's board. */

import { Button } from "../kit/buttons.js";
import { html } from "../kit/preact.js";
import { ActionButton } from "../shell/fields.js";
import { toast } from "../shell/toast.js";
import { contenders, OfferDraw, Resign } from "./giving-up.js";
import { Menu } from "./menu.js";

function whyNoUndo({ state, undoer }) {
  if (!undoer) return state.no_undo ?? "You have no move to take back.";
  const mustWait = state.proposal && undoer.state.undo === "ask";
  return mustWait ? "Wait until the open request has been answered." : null;
}

/** When it is grey, a tap on it says why. */
function Undo({ session }) {
  const { state, undoer } = session;
  const reason = whyNoUndo(session);
  const mustAsk =
    undoer?.state.undo === "ask" &&
    state.seats.some((other) => !other.bot && other.claimed && !session.holds(other.seat));
  const grey = reason && { disabled: true, title: reason, onClickCapture: () => toast(reason) };
  return html`<${ActionButton} icon="undo" hotkey="u" action=${() => session.undo()} ...${grey}>
    ${mustAsk ? "Ask to undo" : "Undo"}
  <//>`;
}

/** `open` is given the dialog to show. */
export function Tools({ session, hint, coach, open }) {
  const { state, curtained } = session;
  const seat = state.seats[state.seat - 1];
  const playing = contenders(state).includes(seat) && !state.over && !curtained;
  return html`<div class="tools" role="group" aria-label="Tools">
    ${
      playing && [
        html`<${Undo} session=${session} />`,
        state.hints &&
          html`<${ActionButton} icon="hint" hotkey="?" disabled=${!coach.deciding} action=${hint.ask}>Hint<//>`,
        coach.offered &&
          html`<${Button} icon="coach" pressed=${coach.on} onClick=${coach.toggle}>Coach<//>`,
        state.seats.length > 1 &&
          !seat.bot &&
          html`<${Button} icon="draw" aria-label="Offer a draw" onClick=${() => open(OfferDraw)}>Draw<//>`,
        html`<${Button} icon="flag" onClick=${() => open(Resign)}>Resign<//>`,
      ]
    }
    <${Button} icon="more" disabled=${curtained} onClick=${() => open(Menu)}>More<//>
  </div>`;
}

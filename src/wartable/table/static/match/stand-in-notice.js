import { html } from "../kit/preact.js";
import { ActionButton } from "../shell/fields.js";

/** Says, above the board, that a bot is playing a seat which this screen holds. */
export function StandInNotice({ session }) {
  const { state, connections, shared } = session;
  return connections.map((connection) => {
    const seat = state.seats[connection.state.seat - 1];
    if (!seat?.stand_in || seat.resigned || state.over) return null;
    return html`<div class="card row spread stand-in" role="status">
      <span>A bot is playing for ${shared ? seat.name || seat.title : "you"}.</span>
      <${ActionButton} primary class="small" action=${() => connection.ask("reclaim")}>Take it back<//>
    </div>`;
  });
}

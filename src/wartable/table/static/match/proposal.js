import { announce } from "../kit/announce.js";
import { html, useEffect } from "../kit/preact.js";
import { ActionButton } from "../shell/fields.js";
import { sound } from "../shell/sound.js";
import { toast } from "../shell/toast.js";
import { listed, namesOf } from "./words.js";

function wording({ kind, by, seat, bot, die }, names, own) {
  const [who, s] = own ? ["You", ""] : [names[by - 1], "s"];
  if (kind === "draw") return `${who} offer${s} a draw.`;
  if (kind === "undo") return `${who} ask${s} to take back ${die ? "a typed die" : "a move"}.`;
  return `${who} ask${s} to hand the seat of ${names[seat - 1]} to the ${bot} bot.`;
}

/** A request that needs the others' consent. If one of them refuses it, a notice says so. */
export function Proposal({ session }) {
  const { proposal, seats } = session.state;
  const names = namesOf(seats);
  const maker = proposal && session.connectionOf(proposal.by);
  const asked = proposal?.waiting.map((seat) => session.connectionOf(seat)).filter(Boolean) ?? [];
  const voters = maker ? [] : asked;
  const words = proposal && wording(proposal, names, maker);

  useEffect(() => {
    // On a phone the card may be scrolled out of sight.
    if (words) (voters.length && scrollY > 0 ? toast : announce)(words);
    if (voters.length) sound("gain");
  }, [proposal?.id]);
  if (!proposal || (maker && asked.length === proposal.waiting.length)) return null;

  const vote = (connection, agree) => connection.ask("votes", { proposal: proposal.id, agree });
  async function agree() {
    for (const connection of voters) await vote(connection, true);
  }

  return html`<div class="card proposal stack tight">
    <p><strong>${words}</strong></p>
    ${
      voters.length
        ? html`<div class="row tight">
          <${ActionButton} primary action=${agree}>Agree<//>
          <${ActionButton} action=${() => vote(voters[0], false)}>Refuse<//>
        </div>`
        : html`<div class="row spread">
          <span class="muted">Waiting for ${listed(proposal.waiting.map((seat) => names[seat - 1]))}.</span>
          ${maker && html`<${ActionButton} class="small" action=${() => vote(maker, false)}>Withdraw<//>`}
        </div>`
    }
  </div>`;
}

import { announce } from "../kit/announce.js";
import { html, useEffect, useRef } from "../kit/preact.js";
import { ActionButton } from "../shell/fields.js";
import { sound } from "../shell/sound.js";
import { toast } from "../shell/toast.js";
import { listed, namesOf } from "./words.js";

function wish({ kind, seat, bot }, names) {
  return kind === "undo"
    ? "take back a move"
    : `hand the seat of ${names[seat - 1]} to the ${bot} bot`;
}

/** Tell the maker of a proposal when it ends with nothing changed. */
function useRefusalNotice(session) {
  const { proposal, view, seats } = session.state;
  const open = useRef(null);
  useEffect(() => {
    const ended = open.current;
    open.current =
      proposal && session.holds(proposal.by) ? { ...proposal, rewinds: view.rewinds } : null;
    if (!ended || session.shared) return;
    const granted =
      ended.kind === "undo" ? view.rewinds !== ended.rewinds : seats[ended.seat - 1].bot;
    if (!granted && !ended.withdrawn) toast("Your request was not agreed to.");
  }, [proposal?.id]);
  return () => Object.assign(open.current ?? {}, { withdrawn: true });
}

/** A request that needs the others' consent. */
export function Proposal({ session }) {
  const { proposal, seats } = session.state;
  const names = namesOf(seats);
  const withdrawing = useRefusalNotice(session);
  const connectionOf = (seat) =>
    session.connections.find((connection) => connection.state.seat === seat);
  const maker = proposal && connectionOf(proposal.by);
  const voters = maker ? [] : (proposal?.waiting.map(connectionOf).filter(Boolean) ?? []);
  const asks = maker ? "You ask" : `${names[proposal?.by - 1]} asks`;
  const words = proposal && `${asks} to ${wish(proposal, names)}.`;

  useEffect(() => {
    if (words) announce(words);
    if (voters.length) sound("gain");
  }, [proposal?.id]);
  if (!proposal || proposal.waiting.every((seat) => maker && session.holds(seat))) return null;

  const vote = (connection, agree) => connection.ask("votes", { proposal: proposal.id, agree });
  async function agree() {
    for (const connection of voters) await vote(connection, true);
  }
  function withdraw() {
    withdrawing();
    return vote(maker, false);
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
          ${maker && html`<${ActionButton} class="small" action=${withdraw}>Withdraw<//>`}
        </div>`
    }
  </div>`;
}

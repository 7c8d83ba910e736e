/** The dialogs that end a game early: resigning, and offering a draw. */

import { html } from "../kit/preact.js";
import { Confirm } from "../shell/dialog.js";
import { reported } from "../shell/toast.js";
import { listed, namesOf } from "./words.js";

/** The seats that can still win. */
export const contenders = ({ seats }) => seats.filter(({ resigned, out }) => !resigned && !out);

const rivalsOf = (state) => contenders(state).filter(({ seat }) => seat !== state.seat);

const spelt = (state, seats) => listed(seats.map(({ seat }) => namesOf(state.seats)[seat - 1]));

const answering = (onClose, action) =>
  reported(async (yes) => {
    onClose();
    if (yes) await action();
  });

function consequence(state) {
  const rivals = rivalsOf(state);
  if (!rivals.length) return "The game will end now, as a loss.";
  if (rivals.length === 1) return `The game will end now, and ${spelt(state, rivals)} will win.`;
  return `The game will go on. A bot will play your seat, but it cannot win, and you cannot take the seat back. The game ends when only one of ${spelt(state, rivals)} is left.`;
}

export function Resign({ session, onClose }) {
  const { state, viewer, shared } = session;
  const title = shared ? `Resign as ${namesOf(state.seats)[state.seat - 1]}?` : "Resign this game?";
  return html`<${Confirm} title=${title} yes="Resign" no="Play on" onAnswer=${answering(onClose, () => viewer.ask("resign"))}>
    ${consequence(state)}
  <//>`;
}

export function OfferDraw({ session, onClose }) {
  const { state, viewer, shared } = session;
  const asked = rivalsOf(state).filter(({ seat }) => !session.holds(seat));
  const words = [
    shared && "Everyone at this screen must be for it.",
    asked.length
      ? `The game will end as a draw if ${spelt(state, asked)} ${asked.length > 1 ? "agree" : "agrees"}.`
      : "The game will end now.",
    asked.some(({ bot }) => bot) && "A bot agrees unless it thinks that it is ahead.",
  ];
  const [title, yes] = asked.length ? ["Offer a draw?", "Offer it"] : ["Agree a draw?", "Agree"];
  return html`<${Confirm} title=${title} yes=${yes} no="Play on" onAnswer=${answering(onClose, () => session.propose(viewer, "draw"))}>
    ${words.filter(Boolean).join(" ")}
  <//>`;
}

/** One match on the host's page, with what the host can do to it. */

import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { SharedLink } from "../match/sharing.js";
import { counted, listed, nameOf } from "../match/words.js";
import { hostToken, request } from "../shell/api.js";
import { Confirm, Dialog } from "../shell/dialog.js";
import { ActionButton } from "../shell/fields.js";
import { links } from "../shell/routes.js";
import { reported } from "../shell/toast.js";

const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

export function spanOf(seconds) {
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= 1.9 * length) ?? [
    "second",
    1,
  ];
  return counted(Math.round(seconds / length), unit);
}

const dateOf = (time) =>
  new Date(time * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

const act = ({ id }, route, options) =>
  request(`/api/matches/${id}${route}`, { token: hostToken(), ...options });

const peopleIn = ({ seats }) => seats.filter(({ bot, stand_in }) => !bot || stand_in);

function NewLink({ match, onClose }) {
  const [given, setGiven] = useState(null);
  const give = (seat) => async () =>
    setGiven({ seat, ...(await act(match, "/links", { body: { seat: seat.seat } })) });
  if (!given) {
    return html`<${Dialog} title="A new link for a lost seat" onClose=${onClose}>
      <p>Whose seat is it? Everyone in the game is told, and the old link stops working.</p>
      <div class="row">
        ${peopleIn(match).map((seat) => html`<${ActionButton} action=${give(seat)}>${seat.name ? `${seat.name} (${seat.title})` : seat.title}<//>`)}
      </div>
    <//>`;
  }
  const name = nameOf(given.seat);
  return html`<${Dialog} title="A new link for ${name}" onClose=${onClose}>
    <p>
      ${
        given.wait
          ? `This seat has been played, so its holder can refuse. Unless they do, the link starts to work in ${spanOf(given.wait)}. Send it to ${name} alone.`
          : `Send it to ${name} alone. It works once.`
      }
    </p>
    <${SharedLink} href=${links.match(match.id, given.invite)} label="New link for ${name}" />
  <//>`;
}

function standingOf({ opened, outcome, seats, to_move, updated, finished }) {
  if (opened) return `An opened record · ${dateOf(finished ?? updated)}`;
  if (outcome) return `${outcome.text.replace(/\.$/, "")} · ${dateOf(finished ?? updated)}`;
  const free = seats.filter(({ claimed, bot }) => !claimed && !bot).length;
  const mover = seats[to_move - 1];
  const turn = mover ? `${nameOf(mover)} to move` : "Waiting for a die";
  return `${free ? `${counted(free, "seat")} open` : turn} · ${dateOf(updated)}`;
}

export function MatchRow({ games, match, onChange }) {
  const [asking, ask] = useState(null);
  const title = games.find(({ name }) => name === match.game)?.title;
  const what = title ? `${title}: ${listed(match.seats.map(nameOf))}` : `Game ${match.id}`;
  const inPlay = title && !match.over && !match.opened;
  const confirmed = (route, options) =>
    reported(async (yes) => {
      ask(null);
      if (yes) await act(match, route, options).finally(onChange);
    });
  const button = (words, question) =>
    html`<${Button} class="small" aria-label="${words}: ${what}" onClick=${() => ask(question)}>${words}<//>`;
  return html`<li data-match=${match.id}>
    <div class="host-row-words">
      <a href=${match.opened ? links.review(match.id) : links.match(match.id)}>${what}</a>
      <span class="muted">${title ? standingOf(match) : match.detail}</span>
    </div>
    <div class="row tight">
      ${inPlay && peopleIn(match).length > 0 && button("New link", "link")}
      ${inPlay && button("End", "end")}
      ${button("Delete", "delete")}
    </div>
    ${asking === "link" && html`<${NewLink} match=${match} onClose=${() => ask(null)} />`}
    ${
      asking === "end" &&
      html`<${Confirm} title="End this game?" yes="End it" onAnswer=${confirmed("/stop", { body: {} })}>
        ${what}. Nobody wins, and the players are told that you ended it. They can still review it.
      <//>`
    }
    ${
      asking === "delete" &&
      html`<${Confirm} title="Delete this game?" yes="Delete it" onAnswer=${confirmed("", { method: "DELETE" })}>
        ${what}. Its moves and its result are gone for good, for the players too.
      <//>`
    }
  </li>`;
}

import { html } from "../kit/preact.js";
import { capitalised } from "../shell/api.js";
import { hasServer } from "../shell/edition.js";
import { NameInput, Segments, Select } from "../shell/fields.js";
import { myName } from "../shell/preferences.js";
import { Stored } from "../shell/stored.js";

/** Who takes a seat, when it is not a bot. No bot's name holds a space. */
export const HERE = "at this screen";
export const INVITED = "by link";
export const AT_TV = "round a tv";

export const isPerson = ({ who }) => [HERE, INVITED, AT_TV].includes(who);

const lastBots = new Stored("bots", {});

export const botTitle = (bot) => `${capitalised(bot)} bot`;

/** The level that was last played against, or else the weakest that does not play at random. */
export function firstBot({ name, levels }) {
  const last = levels.find((bot) => bot === lastBots.get()[name]);
  return last ?? levels.find((bot) => bot !== "random") ?? levels[0];
}

export function rememberBot(game, seats) {
  const bot = seats.find((seat) => !isPerson(seat));
  if (bot) lastBots.put(game.name, bot.who);
}

/** You at `seat` and bots at the others. With no such seat, nothing is chosen yet. */
export function usualSeats(game, seat) {
  const you = { who: HERE, name: myName.get() };
  const taker = (_, index) => (index + 1 === seat ? you : { who: firstBot(game), name: "" });
  return seat > 1 && seat <= game.variant.seats ? game.variant.seat_names.map(taker) : [];
}

/** A `{who, name}` for each of `count` seats: as chosen so far, or else you against bots. */
export function fillSeats(game, chosen, count) {
  return Array.from({ length: count }, (_, index) => ({
    who: index ? (chosen.slice(1).at(-1)?.who ?? firstBot(game)) : HERE,
    name: index ? "" : myName.get(),
    ...chosen[index],
  }));
}

function Seat({ levels, title, colour, seat, onChange }) {
  const choices = [
    [HERE, "At this screen"],
    ...(hasServer
      ? [
          [INVITED, "A friend, by link"],
          [AT_TV, "A phone, round the TV"],
        ]
      : []),
    ...levels.map((bot) => [bot, botTitle(bot)]),
  ];
  return html`<li>
    <span class="seat-title"><span class="swatch" style=${{ "--colour": colour }}></span>${title}</span>
    <${Select} aria-label="Who plays ${title}" value=${seat.who} choices=${choices} onChange=${(who) => onChange({ ...seat, who })} />
    ${
      seat.who === HERE &&
      html`<${NameInput} aria-label="Name for ${title}" placeholder="Name (optional)" value=${seat.name} onChange=${(name) => onChange({ ...seat, name })} />`
    }
  </li>`;
}

export function SeatsForm({ game, titles, seats, onChange }) {
  const rivals = seats.slice(1).map((seat) => (isPerson(seat) ? seat.who : firstBot(game)));
  const you = (rival) => (rival === AT_TV ? AT_TV : HERE);
  const alike = seats[0].who === you(rivals[0]) && rivals.every((who) => who === rivals[0]);
  const everyone = (who) => seats.map((seat, index) => ({ ...seat, who: index ? who : you(who) }));
  return html`<div class="stack">
    ${
      seats.length > 1 &&
      html`<${Segments}
        label="Rivals"
        value=${alike && rivals[0]}
        choices=${[
          [firstBot(game), "Against bots"],
          ...(hasServer ? [[INVITED, "With friends"]] : []),
          [HERE, "One screen"],
          ...(hasServer ? [[AT_TV, "Round a TV"]] : []),
        ]}
        onChange=${(who) => onChange(everyone(who))}
      />`
    }
    <ul class="seat-rows">
      ${seats.map(
        (seat, index) => html`<${Seat}
          key=${index}
          levels=${game.levels}
          title=${titles[index] ?? `Seat ${index + 1}`}
          colour=${game.colourOf(index + 1)}
          seat=${seat}
          onChange=${(changed) => onChange(seats.with(index, changed))}
        />`,
      )}
    </ul>
  </div>`;
}

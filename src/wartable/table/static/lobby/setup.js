/** The form that starts a match: from the beginning, or from a position in another match. */

import { Button } from "../kit/buttons.js";
import { html, useRef, useState } from "../kit/preact.js";
import { counted } from "../match/words.js";
import { request } from "../shell/api.js";
import { Field, Segments, Select, Toggle, useAction } from "../shell/fields.js";
import { loadGame } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { myName } from "../shell/preferences.js";
import { go, links, variantIn } from "../shell/routes.js";
import { claim, holdSeats, saveMatch } from "../shell/saved-matches.js";
import { useTitle } from "../shell/tab.js";
import { Cover } from "./cover.js";
import { LearningLinks } from "./home.js";
import { OptionsForm, useVariant, valuesOf } from "./options-form.js";
import {
  AT_TV,
  fillSeats,
  HERE,
  INVITED,
  rememberBot,
  SeatsForm,
  usualSeats,
} from "./seats-form.js";

const CLOCKS = [
  [0, "None"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [120, "2 minutes"],
  [300, "5 minutes"],
  [900, "15 minutes"],
  [86_400, "1 day"],
  [259_200, "3 days"],
];
const TIMEOUTS = [
  ["autoplay", "A bot ends the turn"],
  ["forfeit", "The player loses"],
];

async function startMatch(beginning, seats, { seconds, timeout, realDice, hints }) {
  const body = {
    ...beginning,
    seats: seats.map(({ who }) => ([HERE, INVITED, AT_TV].includes(who) ? "human" : who)),
    clock: seconds && seats.length > 1 ? { seconds, timeout } : undefined,
    dice: realDice ? "real" : "server",
    hints,
  };
  const { id, invites, organiser } = await request("/api/matches", { body });
  saveMatch(id, { invites, organiser });
  const here = seats.filter(({ who }) => who === HERE);
  const tokens = [];
  for (const seat of here) tokens.push(await claim(id, invites[seats.indexOf(seat)], seat.name));
  if (here[0]?.name) myName.set(here[0].name);
  holdSeats(id, tokens);
  go(seats.some(({ who }) => who === AT_TV) ? links.tvSetup(id) : links.match(id));
}

function MatchSettingsForm({ settings, solo, onChange }) {
  const control = (Control, key, rest) =>
    html`<${Control} name=${key} onChange=${(value) => onChange({ ...settings, [key]: value })} ...${rest} />`;
  return html`<div class="stack">
    ${
      !solo &&
      html`<${Field} label="Turn clock" help="The time that a person has for each turn.">
        ${control(Select, "seconds", { value: settings.seconds, choices: CLOCKS })}
      <//>`
    }
    ${
      !solo &&
      settings.seconds > 0 &&
      html`<${Field} label="When it runs out">
        ${control(Select, "timeout", { value: settings.timeout, choices: TIMEOUTS })}
      <//>`
    }
    <${Field} label="Hints and coaching" help="The match shows who has used them.">
      ${control(Toggle, "hints", { checked: settings.hints })}
    <//>
    <${Field} label="Real dice" help="For a printed set: you roll, and type in each result.">
      ${control(Toggle, "realDice", { checked: settings.realDice })}
    <//>
  </div>`;
}

function SetupForm({ game, first, source, seat }) {
  const variant = useVariant(game, first);
  const { preset, options } = variant;
  const [chosen, setChosen] = useState(() => usualSeats(game, seat));
  const [settings, setSettings] = useState({
    seconds: 0,
    timeout: "autoplay",
    realDice: false,
    hints: true,
  });
  const lastChecked = useRef(game.variant);
  lastChecked.current = variant.checked ?? lastChecked.current;
  const seats = fillSeats(game, chosen, lastChecked.current.seats);
  const [start, starting] = useAction(async () => {
    const takers = fillSeats(game, chosen, (await variant.check()).seats);
    rememberBot(game, takers);
    await startMatch(source ? { source } : { game: game.name, preset, options }, takers, settings);
  });
  const players = !source && game.options.find(({ name }) => name === "players");
  const invites = seats.some(({ who }) => who === INVITED);
  return html`<div class="sheet setup">
    <div class="setup-game stack">
      <${Cover} game=${game} />
      <h1>${game.title}</h1>
      <p class="muted">${game.summary}</p>
      <div class="row tight"><${LearningLinks} game=${game} variant=${{ preset, options }} /></div>
    </div>
    <form class="stack" onSubmit=${start}>
      <section class="card stack">
        <h2>${source ? "Playing on" : "Rules"}</h2>
        ${
          source
            ? html`<p>From <a href=${links.review(source.match, source.moves)}>the position after ${source.moves} moves</a>, with the same rules.</p>`
            : html`<${OptionsForm} game=${game} variant=${variant} />`
        }
      </section>
      <section class="card stack">
        <h2>${seats.length > 1 ? "Players" : "Player"}</h2>
        ${
          players &&
          html`<${Segments} label="How many play" value=${variant.values.players}
            choices=${valuesOf(players).map((count) => [count, counted(count, "player")])}
            onChange=${(count) => variant.setOption("players", count)} />`
        }
        <${SeatsForm} game=${game} titles=${lastChecked.current.seat_names} seats=${seats} onChange=${setChosen} />
      </section>
      <section class="card stack">
        <h2>At the table</h2>
        <${MatchSettingsForm} settings=${settings} solo=${seats.length === 1} onChange=${setSettings} />
      </section>
      <div class="setup-start">
        <${Button} primary class="large" type="submit" disabled=${starting || variant.error}>
          ${invites ? "Start and invite" : "Start the game"}
        <//>
      </div>
    </form>
  </div>`;
}

async function load(name, query) {
  if (!query.source) return { game: await loadGame(name), first: variantIn(query) };
  const state = await request(`/api/matches/${encodeURIComponent(query.source)}`);
  const source = { match: state.id, moves: Number(query.moves) };
  return {
    game: await loadGame(state.game, state),
    first: state,
    source,
    seat: Number(query.seat),
  };
}

export function Setup({ parts: [name], query }) {
  const { value, error } = useLoad(() => load(name, query), []);
  useTitle(value && `New game of ${value.game.title}`);
  return value ? html`<${SetupForm} ...${value} />` : html`<${Loading} error=${error} />`;
}

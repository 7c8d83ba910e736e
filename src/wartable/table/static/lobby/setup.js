/** The form that starts a match: from the beginning, or from a position in another match. */

import { Button } from "../kit/buttons.js";
import { html, useLayoutEffect, useRef } from "../kit/preact.js";
import { counted } from "../match/words.js";
import { request } from "../shell/api.js";
import { Segments, useAction } from "../shell/fields.js";
import { loadGame } from "../shell/games.js";
import { keep, kept, useKeptState } from "../shell/kept-state.js";
import { Loading, useLoad } from "../shell/loading.js";
import { links, variantIn } from "../shell/routes.js";
import { useTitle } from "../shell/tab.js";
import { Cover } from "./cover.js";
import { LearningLinks } from "./home.js";
import { MatchSettingsForm, settingsToSend, usualSettings } from "./match-settings.js";
import { OptionsForm, useVariant, valuesOf } from "./options-form.js";
import { fillSeats, INVITED, rememberBot, SeatsForm, usualSeats } from "./seats-form.js";
import { startMatch } from "./start-match.js";
import { lengthWords } from "./variant-words.js";

function SetupForm({ game, first, source, seat }) {
  const variant = useVariant(game, kept("variant") ?? first);
  const { preset, options } = variant;
  useLayoutEffect(() => keep("variant", { preset, options }), [preset, options]);
  const [chosen, setChosen] = useKeptState("seats", usualSeats(game, seat));
  const [settings, setSettings] = useKeptState("settings", usualSettings(first.dice === "real"));
  const lastChecked = useRef(game.variant);
  lastChecked.current = variant.checked ?? lastChecked.current;
  const seats = fillSeats(game, chosen, lastChecked.current.seats);
  const [start, starting] = useAction(async () => {
    const takers = fillSeats(game, chosen, (await variant.check()).seats);
    rememberBot(game, takers);
    const beginning = source ? { source } : { game: game.name, preset, options };
    await startMatch(beginning, takers, settingsToSend(settings, takers));
  });
  const players = !source && game.options.find(({ name }) => name === "players");
  const invites = seats.some(({ who }) => who === INVITED);
  const length = !source && lengthWords(lastChecked.current);
  return html`<div class="sheet setup">
    <div class="setup-game stack">
      <${Cover} game=${game} />
      <h1>${game.title}</h1>
      <p class="muted">${game.summary}</p>
      <div class="row tight"><${LearningLinks} game=${game} variant=${{ preset, options }} /></div>
    </div>
    <form class="stack" onSubmit=${start}>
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
        <div class="row spread">
          <h2>${source ? "Playing on" : "Rules"}</h2>
          ${length && html`<span class="badge">Takes ${length}</span>`}
        </div>
        ${
          source
            ? html`<p>From <a href=${links.review(source.match, source.moves)}>the position after ${source.moves} moves</a>, with the same rules.</p>`
            : html`<${OptionsForm} game=${game} variant=${variant} />`
        }
      </section>
      <section class="card stack">
        <h2>At the table</h2>
        <${MatchSettingsForm} settings=${settings} seats=${seats} onChange=${setSettings} />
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

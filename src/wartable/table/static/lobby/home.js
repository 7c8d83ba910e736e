import { Icon } from "../kit/icon.js";
import { html } from "../kit/preact.js";
import { counted } from "../match/words.js";
import { request } from "../shell/api.js";
import { addressOf, hasServer } from "../shell/edition.js";
import { useAction } from "../shell/fields.js";
import { addArt, listGames } from "../shell/games.js";
import { Loading, useLoad } from "../shell/loading.js";
import { go, links } from "../shell/routes.js";
import { saveMatch } from "../shell/saved-matches.js";
import { useTitle } from "../shell/tab.js";
import { toast } from "../shell/toast.js";
import { Cover } from "./cover.js";
import { inWords } from "./option-controls.js";
import { PrintKit } from "./print-kit.js";
import { botTitle, firstBot } from "./seats-form.js";
import { QuickPlay } from "./start-match.js";
import { useSummaries, waitingAmong } from "./summaries.js";
import { lengthWords } from "./variant-words.js";
import { YourGames } from "./your-games.js";

const POLL_MILLISECONDS = 4000;

function playersOf({ presets, options }) {
  const { low, high } = options.find(({ name }) => name === "players") ?? {};
  const counts = [...presets.map(({ seats }) => seats), low, high].filter(Boolean);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  if (most === 1) return "Solo";
  return least === most ? `${most} players` : `${least}–${most} players`;
}

/** Links to the ways of learning a game. */
export function LearningLinks({ game, variant }) {
  const link = (href, icon, words) =>
    html`<a class="button quiet" href=${href} aria-label="${words}: ${game.title}">
      <${Icon} name=${icon} />${words}
    </a>`;
  return [
    game.offers.includes("tutorial") && link(links.tutorial(game.name), "coach", "Learn"),
    link(links.rules(game.name, variant), "book", "Rules"),
    game.offers.includes("puzzles") && link(links.puzzles(game.name), "puzzle", "Puzzles"),
    game.options.length > 0 && link(links.design(game.name, variant), "sliders", "Design"),
    html`<${PrintKit} game=${game} variant=${variant} />`,
  ];
}

function quickWords(game) {
  const { seats, preset } = game.quick;
  const bots = botTitle(firstBot(game)) + (seats > 2 ? "s" : "");
  return [seats > 1 ? bots : inWords(preset), lengthWords(game.quick)].filter(Boolean).join(", ");
}

function GameCard({ game }) {
  const quick = `quick-${game.name}`;
  return html`<li class="card game-card" data-game=${game.name}>
    <a href=${links.setup(game.name)} tabindex="-1" aria-hidden="true"><${Cover} game=${game} /></a>
    <div class="game-card-body">
      <div class="row spread"><h2>${game.title}</h2><span class="badge">${playersOf(game)}</span></div>
      <p class="muted">${game.summary}</p>
      <div class="game-card-starts">
        <${QuickPlay} game=${game} class="large" aria-label="Play ${game.title}" aria-describedby=${quick}>Play<//>
        <a class="button large" href=${links.setup(game.name)} aria-label="Set up ${game.title}">Set up</a>
        <small id=${quick}>${quickWords(game)}</small>
        <small>${game.quick.seats > 1 ? `${hasServer ? "Friends" : "One screen"}, other rules` : "Other rules, real dice"}</small>
      </div>
      <div class="game-card-links"><${LearningLinks} game=${game} /></div>
    </div>
  </li>`;
}

function OpenRecord() {
  const [open] = useAction(async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const { id, warnings } = await request("/api/records", { body: file }).finally(() => {
      target.value = "";
    });
    saveMatch(id);
    go(links.review(id));
    if (warnings.length > 0) toast(`Check ${warnings.join(". Check ")}.`, { stays: true });
  });
  return html`<label class="button">
    <${Icon} name="open" />Open a record
    <input class="unseen" type="file" onChange=${open} />
  </label>`;
}

function Credit({ game: { title, credit } }) {
  const linked = (part, index) =>
    index % 2 ? html`<a href=${part} rel="noreferrer">${new URL(part).host}</a>` : part;
  return html`<p>${!credit.startsWith(title) && `${title}: `}${credit.split(/(https:\/\/\w\S*\w)/).map(linked)}</p>`;
}

async function loadGames() {
  const games = await listGames();
  await Promise.allSettled(games.filter((game) => game.on_home_page).map(addArt));
  return games;
}

export function Home() {
  const { value: games, error } = useLoad(loadGames, []);
  const { value: own } = useLoad(() => (hasServer ? null : import("../browser/home-parts.js")), []);
  // Below the fold, so it waits for the games and does not slow a first visit.
  const { value: daily } = useLoad(() => games && import("../daily/cards.js"), [games]);
  const matches = useSummaries(POLL_MILLISECONDS);
  const waiting = waitingAmong(matches);
  useTitle("", waiting.length > 0);
  if (!games) return html`<${Loading} error=${error} />`;
  const shown = games.filter((game) => game.on_home_page);
  const others = games.filter((game) => !game.on_home_page);
  return html`<div class="sheet home">
    <div class="welcome">
      <div class="row spread">
        <h1>Pull up a chair.</h1>
        ${
          waiting.length > 0 &&
          html`<a class="button" href=${links.match(waiting[0].id)}>
            Your move in ${counted(waiting.length, "game")}<${Icon} name="next" />
          </a>`
        }
      </div>
      <p>Tabletop war games to play against a bot${hasServer ? ", around one screen, or with friends by link" : " or around one screen"}.</p>
    </div>
    <ul class="game-cards">${shown.map((game) => html`<${GameCard} key=${game.name} game=${game} />`)}</ul>
    ${daily && html`<${daily.Today} games=${shown} />`}
    <section class="stack" aria-labelledby="your-games">
      <div class="row spread">
        <h2 id="your-games">Your games</h2>
        <div class="row tight">
          ${hasServer && html`<a class="button" href=${links.devices()}><${Icon} name="phone" />Devices and notices</a>`}
          <${OpenRecord} />
          ${own && html`<${own.TransferButtons} />`}
        </div>
      </div>
      ${matches && html`<${YourGames} games=${games} matches=${matches} />`}
    </section>
    ${
      others.length > 0 &&
      html`<section class="row" aria-labelledby="more-games">
        <h2 id="more-games" class="eyebrow">Also at this table</h2>
        ${others.map(({ name, title }) => html`<a class="button" href=${links.setup(name)}>${title}</a>`)}
      </section>`
    }
    <footer class="credits">
      ${shown.map((game) => game.credit && html`<${Credit} game=${game} />`)}
      ${hasServer && html`<p>Write a bot of your own against the <a href=${addressOf("/docs")}>HTTP API</a>.</p>`}
      ${own && html`<${own.AboutThisEdition} />`}
    </footer>
  </div>`;
}

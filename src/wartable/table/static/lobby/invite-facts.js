import { html } from "../kit/preact.js";
import { counted } from "../match/words.js";
import { links } from "../shell/routes.js";
import { inWords } from "./option-controls.js";
import { changedRules, lengthWords } from "./variant-words.js";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

function clockWords({ clock, pace }) {
  if (!clock) return pace === "slow" ? "None: a slow game, played over days" : "None";
  const [unit, length] = UNITS.find(([, length]) => clock.seconds % length === 0);
  const then = clock.timeout === "forfeit" ? "you lose" : "a bot ends your turn";
  return `${counted(clock.seconds / length, unit)} a turn, and then ${then}`;
}

function rulesWords(game, { preset, options }) {
  const spelt = (value) => (typeof value === "boolean" ? (value ? "on" : "off") : String(value));
  const changes = changedRules(game, { preset, options }).map((name) =>
    spelt(options[name]).length > 20 ? inWords(name) : `${inWords(name)} ${spelt(options[name])}`,
  );
  const { help = "" } = game.presets.find(({ name }) => name === preset) ?? {};
  return `${inWords(preset)}. ${changes.length ? `Changed: ${changes.join("; ")}.` : help}`;
}

/** What someone who is invited would want to know before taking the seat. */
export function InviteFacts({ game, state }) {
  const { variant } = game;
  const facts = {
    Rules: rulesWords(game, variant),
    Length: lengthWords(variant)?.replace("about", "About"),
    Clock: clockWords(state),
    Hints: state.hints ? "Allowed" : "Off",
  };
  return html`<dl class="invite-facts">
      ${Object.entries(facts).map(([term, words]) => words && html`<dt>${term}</dt><dd>${words}</dd>`)}
    </dl>
    <p class="muted">
      New to it?${" "}
      ${game.offers.includes("tutorial") && html`<a href=${links.tutorial(game.name, location.hash)}>Learn</a> on the real board, or `}
      <a href=${links.rules(game.name, state)}>read the rules</a>.
    </p>`;
}

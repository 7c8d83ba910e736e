/** The part of the set-up form that is not the game's: the clock, hints and dice. */

import { html } from "../kit/preact.js";
import { Field, Select, Toggle } from "../shell/fields.js";
import { INVITED, isPerson } from "./seats-form.js";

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
const PACES = [
  ["live", "Live, in one sitting"],
  ["slow", "Slow, over days"],
];

/** `hints` is null until someone chooses. */
export const usualSettings = (realDice) => ({
  seconds: 0,
  timeout: "autoplay",
  pace: "live",
  realDice,
  hints: null,
});

const allowsHints = ({ hints }, seats) => hints ?? seats.filter(isPerson).length < 2;
const hasClock = ({ seconds }, seats) => seconds > 0 && seats.length > 1;
const hasPace = (settings, seats) =>
  !hasClock(settings, seats) && seats.some(({ who }) => who === INVITED);

/** The settings as `POST /api/matches` takes them. */
export function settingsToSend(settings, seats) {
  const { seconds, timeout, pace, realDice } = settings;
  return {
    clock: hasClock(settings, seats) ? { seconds, timeout } : undefined,
    pace: hasPace(settings, seats) ? pace : undefined,
    dice: realDice ? "real" : "server",
    hints: allowsHints(settings, seats),
  };
}

export function MatchSettingsForm({ settings, seats, onChange }) {
  const field = (label, help, Control, key, rest) => html`<${Field} label=${label} help=${help}>
    <${Control} name=${key} onChange=${(value) => onChange({ ...settings, [key]: value })} ...${rest} />
  <//>`;
  const select = (label, help, key, choices) =>
    field(label, help, Select, key, { value: settings[key], choices });
  const toggle = (label, help, key, checked) => field(label, help, Toggle, key, { checked });
  const gone = settings.pace === "live" ? "a minute" : "a week";
  const hints = allowsHints(settings, seats);
  return html`<div class="stack">
    ${seats.length > 1 && select("Turn clock", "The time that a person has for each turn.", "seconds", CLOCKS)}
    ${hasClock(settings, seats) && select("When it runs out", "", "timeout", TIMEOUTS)}
    ${hasPace(settings, seats) && select("Pace", `The others may hand a player's seat to a bot after ${gone} away.`, "pace", PACES)}
    ${toggle("Hints and coaching", "The match shows who has used them.", "hints", hints)}
    ${toggle("Real dice", "For a printed set: you roll, and type in each result.", "realDice", settings.realDice)}
  </div>`;
}

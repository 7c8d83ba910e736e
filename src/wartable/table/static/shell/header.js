import { IconButton } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { capitalised, hostToken } from "./api.js";
import { Dialog } from "./dialog.js";
import { addressOf, hasServer } from "./edition.js";
import { Field, NameInput, Segments, Toggle } from "./fields.js";
import { muted, myName, SPEEDS, speed, theme } from "./preferences.js";
import { links } from "./routes.js";
import { useStored } from "./stored.js";

const KEYS = [
  ["Tab", "Go to the board, its buttons and the panels"],
  ["Arrows", "Move over the board; in a review, step through the game"],
  ["N, P", "Go to the next or the previous space that can be picked"],
  ["Enter", "Pick"],
  ["Esc", "Let go of what you picked"],
  ["+ − 0", "Zoom a large board"],
  ["U, ?", "Undo, hint"],
  ["[ ]", "Look back over the moves so far"],
];

function StoredChoice({ label, stored, values }) {
  return html`<${Segments}
    label=${label}
    value=${useStored(stored)}
    choices=${values.map((value) => [value, capitalised(value)])}
    onChange=${(value) => stored.set(value)}
  />`;
}

export const SpeedControl = () =>
  html`<${StoredChoice} label="Animation speed" stored=${speed} values=${Object.keys(SPEEDS)} />`;

function Settings({ onClose }) {
  return html`<${Dialog} title="Settings" onClose=${onClose}>
    <${Field} label="Your name" help="For the matches that you start or join.">
      <${NameInput} value=${useStored(myName)} onChange=${(name) => myName.set(name)} />
    <//>
    <div class="field">
      <span class="field-label">Theme</span>
      <${StoredChoice} label="Theme" stored=${theme} values=${["system", "light", "dark"]} />
    </div>
    <div class="field"><span class="field-label">Speed</span><${SpeedControl} /></div>
    <${Field} label="Sound">
      <${Toggle} checked=${!useStored(muted)} onChange=${(on) => muted.set(!on)} />
    <//>
    <h3>Keys</h3>
    <dl class="keys">
      ${KEYS.map(([key, does]) => html`<dt><kbd>${key}</kbd></dt><dd>${does}</dd>`)}
    </dl>
  <//>`;
}

function ThemeButton() {
  const chosen = useStored(theme);
  const dark =
    chosen === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : chosen === "dark";
  return html`<${IconButton}
    class="icon-only theme"
    icon=${dark ? "sun" : "moon"}
    label=${dark ? "Use the light theme" : "Use the dark theme"}
    onClick=${() => theme.set(dark ? "light" : "dark")}
  />`;
}

export function Header({ screen }) {
  const [settings, showSettings] = useState(false);
  const silent = useStored(muted);
  const current = (name) => (screen === name ? "page" : undefined);
  return html`<header class="masthead">
    <a class="brand" href=${links.home}><img src=${addressOf("/static/icon.svg")} alt="" />Wartable</a>
    <nav aria-label="Sections">
      <a href=${links.home} aria-current=${current("")}>Play</a>
      ${hasServer && html`<a href=${links.lab} aria-current=${current("lab")}>Lab</a>`}
      ${hasServer && hostToken() && html`<a href=${links.host} aria-current=${current("host")}>Host</a>`}
    </nav>
    <${IconButton}
      icon=${silent ? "muted" : "sound"}
      label=${silent ? "Turn the sound on" : "Mute"}
      onClick=${() => muted.set(!silent)}
    />
    <${ThemeButton} />
    <${IconButton} icon="sliders" label="Settings" onClick=${() => showSettings(true)} />
    ${settings && html`<${Settings} onClose=${() => showSettings(false)} />`}
  </header>`;
}

/** A day's result as a few lines of text. They tell nothing of the dice, the ending or the moves. */

import { Button } from "../kit/buttons.js";
import { html, useRef, useState } from "../kit/preact.js";
import { percent, points } from "../match/words.js";
import { Dialog } from "../shell/dialog.js";
import { links } from "../shell/routes.js";
import { streakOf } from "./days.js";
import { dailyTitle, datesDone } from "./store.js";

const SQUARES = 10;

export function scoreLines({ accuracy, given_away }) {
  const full = accuracy < 1 ? Math.min(Math.round(accuracy * SQUARES), SQUARES - 1) : SQUARES;
  return [
    `${"🟩".repeat(full)}${"⬜".repeat(SQUARES - full)} ${percent(accuracy)} accuracy`,
    `Winning chance given away: ${points(given_away)}`,
  ];
}

function textOf(game, date, lines) {
  const { current } = streakOf(datesDone(game), date);
  const opensElsewhere = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return [
    `Wartable ${dailyTitle(game).toLowerCase()}: ${game.title}, ${date}`,
    ...lines,
    current > 1 && `${current} days in a row`,
    opensElsewhere && new URL(links.daily(game.name), location.href),
  ]
    .filter(Boolean)
    .join("\n");
}

function ShareDialog({ text, onClose }) {
  const field = useRef();
  const [copied, setCopied] = useState(false);
  // A table on a home network has no TLS, and so no `navigator.clipboard`.
  function copy() {
    field.current.select();
    setCopied(document.execCommand("copy"));
  }
  const send = () => navigator.share({ text }).catch(() => {});
  return html`<${Dialog} title="Share your result" onClose=${onClose}>
    <textarea ref=${field} class="daily-text" readonly rows="6" aria-label="Your result" value=${text}></textarea>
    <div class="row end">
      ${navigator.share && html`<${Button} icon="link" onClick=${send}>Send<//>`}
      <${Button} primary autofocus icon=${copied ? "check" : "copy"} onClick=${copy}>${copied ? "Copied" : "Copy"}<//>
    </div>
  <//>`;
}

export function ShareResult({ game, date, lines }) {
  const [open, show] = useState(false);
  return html`<${Button} primary icon="copy" onClick=${() => show(true)}>Share your result<//>
    ${open && html`<${ShareDialog} text=${textOf(game, date, lines)} onClose=${() => show(false)} />`}`;
}

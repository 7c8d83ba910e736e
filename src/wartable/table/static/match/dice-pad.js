import { Button } from "../kit/buttons.js";
import { Die } from "../kit/die.js";
import { html } from "../kit/preact.js";

/** A result is typed as its last word, and 10 as 0. */
function keyOf(result) {
  const word = result.split(" ").at(-1);
  return word === "10" ? "0" : word.length === 1 ? word : undefined;
}

function Result({ result, hotkey, play }) {
  const [, sides, face] = result.match(/^d(\d+) (\d+)$/) ?? [];
  return html`<${Button} data-move=${result} hotkey=${hotkey} onClick=${() => play(result)}>
    ${sides ? html`<${Die} sides=${Number(sides)} face=${Number(face)} />` : result}
  <//>`;
}

/** Where people with real dice say what they rolled. */
export function DicePad({ results, play }) {
  const keys = results.map(keyOf);
  const keyed = new Set(keys).size === keys.length;
  return html`<div class="card dice-pad" role="group" aria-label="What did you roll?">
    <p class="muted">${results[0].match(/^d\d+ /) ? "Roll, then tap or type the result." : "Pick one at random, then tap it."}</p>
    <div class="row tight">
      ${results.map((result, index) => html`<${Result} key=${result} result=${result} hotkey=${keyed ? keys[index] : undefined} play=${play} />`)}
    </div>
  </div>`;
}

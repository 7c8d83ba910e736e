/** Asking for the passphrase of a table whose host has set one. */

import { Button } from "../kit/buttons.js";
import { html, render } from "../kit/preact.js";
import { Dialog } from "./dialog.js";

function Question({ wasWrong, onAnswer }) {
  function submit(event) {
    event.preventDefault();
    onAnswer(event.target.elements.passphrase.value.trim());
  }
  return html`<${Dialog} title="What is the passphrase?" onClose=${() => onAnswer("")}>
    <form class="stack" onSubmit=${submit}>
      <p>This table asks for it before you start a game. Its host can tell you what it is.</p>
      <input
        name="passphrase"
        type="text"
        aria-label="Passphrase"
        autocomplete="off"
        autocapitalize="none"
        spellcheck=${false}
        maxlength="200"
        required
        autofocus
      />
      ${wasWrong && html`<p class="notice bad" role="alert">That was not it. Try again.</p>`}
      <div class="row end">
        <${Button} onClick=${() => onAnswer("")}>Cancel<//>
        <${Button} primary type="submit">Continue<//>
      </div>
    </form>
  <//>`;
}

/** What the person types, or "" if they cancel. */
export async function askForPassphrase(wasWrong) {
  const place = document.body.appendChild(document.createElement("div"));
  const answer = await new Promise((onAnswer) => {
    render(html`<${Question} wasWrong=${wasWrong} onAnswer=${onAnswer} />`, place);
  });
  render(null, place);
  place.remove();
  return answer;
}

import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { useAction } from "./fields.js";

/** A form that takes a code, `given` or typed, and shows why `onCode` refused it. */
export function CodeForm({ given, label, onCode, children }) {
  const [typed, setTyped] = useState("");
  const [refusal, setRefusal] = useState(null);
  const [submit, busy] = useAction(() =>
    onCode(given ?? typed).catch((error) => setRefusal(error.message)),
  );
  return html`<form class="stack tight" onSubmit=${submit}>
    <div class="row tight code-form">
      ${
        !given &&
        html`<input type="text" required aria-label=${label} placeholder="XXXX-XXXX-XXXX" maxlength="200"
          autocomplete="off" autocapitalize="characters" spellcheck=${false}
          value=${typed} onInput=${({ target }) => setTyped(target.value)} />`
      }
      <${Button} primary=${Boolean(given)} class=${given && "large"} type="submit" disabled=${busy}>${children}<//>
    </div>
    ${refusal && html`<p class="notice bad" role="alert">${refusal}</p>`}
  </form>`;
}

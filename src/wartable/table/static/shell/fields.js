import { Button } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { Spinner } from "./loading.js";
import { reported } from "./toast.js";

let groups = 0;

/** One control with its label, and a line of help or the reason that its value is refused. */
export function Field({ label, help, error, children }) {
  return html`<label class="field">
    <span class="field-words">
      <span class="field-label">${label}</span>
      ${help && html`<span class="field-help">${help}</span>`}
      ${error && html`<span class="field-error" role="alert">${error}</span>`}
    </span>
    ${children}
  </label>`;
}

/** A choice among a few, as radio buttons. Each of `choices` is `[value, words]`. */
export function Segments({ label, value, choices, onChange, class: look = "segments" }) {
  const [group] = useState(() => `choice-${++groups}`);
  return html`<div class=${look} role="radiogroup" aria-label=${label}>
    ${choices.map(
      ([choice, words]) => html`<label key=${choice}>
        <input type="radio" name=${group} checked=${choice === value} onChange=${() => onChange(choice)} />
        <span>${words}</span>
      </label>`,
    )}
  </div>`;
}

/** A drop-down list. Each of `choices` is `[value, words]`, and a value keeps its type. */
export function Select({ value, choices, onChange, ...rest }) {
  return html`<select ...${rest} onChange=${({ target }) => onChange(choices[target.selectedIndex][0])}>
    ${choices.map(
      ([choice, words]) =>
        html`<option key=${choice} value=${String(choice)} selected=${choice === value}>${words}</option>`,
    )}
  </select>`;
}

export function Toggle({ checked, onChange, ...rest }) {
  return html`<input
    type="checkbox"
    role="switch"
    checked=${checked}
    onChange=${({ target }) => onChange(target.checked)}
    ...${rest}
  />`;
}

export function NameInput({ value, onChange, ...rest }) {
  return html`<input
    type="text"
    maxlength="24"
    autocomplete="nickname"
    value=${value}
    onInput=${({ target }) => onChange(target.value)}
    ...${rest}
  />`;
}

/** `[run, busy]` for an action that takes a while: it runs once at a time, and shows its refusal. */
export function useAction(action) {
  const [busy, setBusy] = useState(false);
  async function run(event) {
    event?.preventDefault();
    if (busy) return;
    setBusy(true);
    await reported(action)(event).finally(() => setBusy(false));
  }
  return [run, busy];
}

export function ActionButton({ action, icon, disabled, children, ...rest }) {
  const [run, busy] = useAction(action);
  return html`<${Button} icon=${!busy && icon} disabled=${disabled || busy} onClick=${run} ...${rest}>
    ${busy && icon && html`<${Spinner} />`}${children}
  <//>`;
}

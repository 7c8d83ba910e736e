import { Icon } from "./icon.js";
import { createContext, html, useContext, useLayoutEffect, useRef } from "./preact.js";

/** The move that a hint or a tutorial proposes next. */
export const Suggestion = createContext(null);

export const classes = (...names) => names.filter(Boolean).join(" ");

/** Whether a key press is meant for the page at large, not for a field, a dialog or the browser. */
export function isShortcut(event) {
  const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  const typing = event.target.closest?.("input, select, textarea");
  return !taken && !typing && !document.querySelector("dialog[open]");
}

/** A key works as soon as its button shows. A held letter or digit presses only once, so that it
 * cannot play a second turn. */
function useHotkey(key, button) {
  useLayoutEffect(() => {
    if (!key) return;
    const press = (event) => {
      if (event.key.toLowerCase() !== key.toLowerCase() || !isShortcut(event)) return;
      event.preventDefault();
      if (!event.repeat || !/^\w$/.test(key)) button.current.click();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [key]);
}

/** A disabled button stays focusable, so that the keyboard keeps its place while others move. */
export function Button({ primary, pressed, disabled, hotkey, icon, onClick, children, ...rest }) {
  const button = useRef();
  const suggestion = useContext(Suggestion);
  const suggested = suggestion && !disabled && rest["data-move"] === suggestion;
  useHotkey(!disabled && hotkey, button);
  return html`<button
    type="button"
    title=${hotkey && `Key: ${hotkey}`}
    ...${rest}
    ref=${button}
    class=${classes("button", primary && "primary", suggested && "suggested", rest.class)}
    aria-pressed=${pressed === undefined ? undefined : String(pressed)}
    aria-disabled=${String(Boolean(disabled))}
    aria-keyshortcuts=${hotkey}
    onClick=${disabled ? (event) => event.preventDefault() : onClick}
  >${icon && html`<${Icon} name=${icon} />`}${children}</button>`;
}

export function IconButton({ label, ...rest }) {
  return html`<${Button} class="icon-only" aria-label=${label} title=${label} ...${rest} />`;
}

export function MoveButton({ move, legal, play, disabled, children, ...rest }) {
  return html`<${Button}
    data-move=${move}
    disabled=${disabled || !legal.includes(move)}
    onClick=${() => play(move)}
    ...${rest}
  >${children ?? move}<//>`;
}

export function Actions({ children }) {
  return html`<div class="actions" role="group" aria-label="Your moves">${children}</div>`;
}

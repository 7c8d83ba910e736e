import { Button, classes, IconButton } from "../kit/buttons.js";
import { html, useLayoutEffect, useRef } from "../kit/preact.js";

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    element.showModal();
    return () => {
      element.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return html`<dialog
    ref=${dialog}
    class=${classes(wide && "wide")}
    aria-label=${title}
    onclose=${({ target }) => target.isConnected && onClose()}
    onmousedown=${(event) => event.target === dialog.current && onClose()}
  >
    <div class="dialog-head">
      <h2>${title}</h2>
      <${IconButton} icon="close" label="Close" onClick=${onClose} />
    </div>
    <div class="dialog-body stack" tabindex=${wide ? 0 : undefined}>${children}</div>
  </dialog>`;
}

/** A question. `onAnswer` is told true or false. */
export function Confirm({ title, yes, no = "Cancel", onAnswer, children }) {
  return html`<${Dialog} title=${title} onClose=${() => onAnswer(false)}>
    <p>${children}</p>
    <div class="row end">
      <${Button} autofocus onClick=${() => onAnswer(false)}>${no}<//>
      <${Button} primary onClick=${() => onAnswer(true)}>${yes}<//>
    </div>
  <//>`;
}

import { IconButton } from "../kit/buttons.js";
import { html, useEffect, useLayoutEffect, useState } from "../kit/preact.js";

const MILLISECONDS = 6000;
const notices = new EventTarget();

/** Show a sentence for a few seconds or, if it `stays`, until it is dismissed. */
export function toast(text, { stays = false } = {}) {
  notices.dispatchEvent(new CustomEvent("notice", { detail: { text, stays } }));
}

/** Wrap an action so that its refusal is shown. */
export function reported(action) {
  return async (...given) => {
    try {
      return await action(...given);
    } catch (error) {
      if (error.status === undefined) throw error;
      toast(error.message);
    }
  };
}

export function Toasts() {
  const [notice, setNotice] = useState(null);
  useLayoutEffect(() => notices.addEventListener("notice", ({ detail }) => setNotice(detail)), []);
  useEffect(() => {
    if (notice?.stays) return;
    const timer = setTimeout(() => setNotice(null), MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice]);
  return html`<div class="toasts" role="alert">
    ${
      notice &&
      html`<div class="toast" key=${notice}>
        <p>${notice.text}</p>
        <${IconButton} icon="close" label="Dismiss" onClick=${() => setNotice(null)} />
      </div>`
    }
  </div>`;
}

import { html, useEffect, useState } from "../kit/preact.js";
import { hasServer } from "./edition.js";
import { links } from "./routes.js";

const RETRY_MILLISECONDS = 2000;

/**
 * The `value` or the `error` of `load`, asked again while the table cannot be reached. A value that
 * comes too late goes to `discard`.
 */
export function useLoad(load, inputs, discard) {
  const [result, setResult] = useState({});
  useEffect(() => {
    let wanted = true;
    let timer;
    async function attempt() {
      try {
        const value = await load();
        if (wanted) setResult({ value, inputs });
        else discard?.(value);
      } catch (error) {
        if (!wanted) return;
        setResult({ error, inputs });
        if (error.temporary) timer = setTimeout(attempt, error.retryAfter ?? RETRY_MILLISECONDS);
      }
    }
    attempt();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return result.inputs?.every((input, index) => input === inputs[index]) ? result : {};
}

export const Spinner = () => html`<span class="spinner" aria-hidden="true"></span>`;

/** What stands in for a screen that is not there yet, or never will be. */
export function Loading({ error }) {
  if (!error) return html`<p class="loading" role="status"><${Spinner} /> Loading…</p>`;
  return html`<div class="sheet narrow failure">
    <h1>${error.temporary ? "Waiting for the table" : "That did not work"}</h1>
    <p role="alert">${error.message} ${error.temporary && "This page keeps trying."}</p>
    ${
      !hasServer &&
      error.code === "not_found" &&
      html`<p>On this site a game stays in the browser that played it. To send one, use Share in its menu.</p>`
    }
    <a class="button" href=${links.home}>Back to the games</a>
  </div>`;
}

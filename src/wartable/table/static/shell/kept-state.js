import { useState } from "../kit/preact.js";

/** What `keep` last stored under this name, in the browser's present entry of its history. */
export const kept = (name) => history.state?.[name];

export const keep = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");

/** Like `useState`, but the value is still there after Back and after a reload. */
export function useKeptState(name, first) {
  const [value, setValue] = useState(() => kept(name) ?? first);
  function set(next) {
    setValue(next);
    keep(name, next);
  }
  return [value, set];
}

import { useLayoutEffect, useRef } from "../kit/preact.js";

/**
 * Undo and redo for a JSON value that is kept elsewhere, also by Ctrl-Z and Ctrl-Shift-Z. Gives
 * `undo` and `redo`, each null when there is no step to take. They call `restore` with a value.
 */
export function useUndo(value, restore) {
  const spelt = JSON.stringify(value);
  const trail = useRef({ steps: [spelt], at: 0 }).current;
  if (spelt !== trail.steps[trail.at]) trail.steps.splice(++trail.at, Infinity, spelt);

  function step(by) {
    if (!(trail.at + by in trail.steps)) return;
    trail.at += by;
    restore(JSON.parse(trail.steps[trail.at]));
  }

  useLayoutEffect(() => {
    function press(event) {
      const typing = event.target.closest?.(
        'textarea, input[type="text"], input[type="number"], dialog',
      );
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      step(event.shiftKey ? 1 : -1);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const offered = (by) => (trail.at + by in trail.steps ? () => step(by) : null);
  return { undo: offered(-1), redo: offered(1) };
}

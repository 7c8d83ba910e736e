/** What a screen with a board does for a small window and for the keyboard. */

import { useLayoutEffect } from "../kit/preact.js";

/**
 * Keep `--around` at the height of all that a phone must show besides the picture of the board:
 * what stands above it, the rest of the stage, and any advice. The picture takes what is left.
 */
export function useRoomAround(screen) {
  useLayoutEffect(() => {
    const root = screen.current;
    let request;
    function measure() {
      const picture = root.querySelector(".surface");
      const last = [...root.querySelectorAll(".stage, .advice")].at(-1);
      if (!picture) return;
      const around = last.getBoundingClientRect().bottom + scrollY - picture.offsetHeight;
      root.style.setProperty("--around", `${Math.ceil(around)}px`);
    }
    const sizes = new ResizeObserver(() => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(measure);
    });
    measure();
    sizes.observe(root);
    return () => {
      sizes.disconnect();
      cancelAnimationFrame(request);
    };
  }, []);
}

/** When a move takes away the control that has the keyboard's focus, put the focus on the board. */
export function useKeptFocus(screen) {
  useLayoutEffect(() => {
    const root = screen.current;
    let focused = null;
    const note = ({ target }) => {
      focused = target.matches(":focus-visible") ? target : null;
    };
    const removals = new MutationObserver((changes) => {
      if (!focused || document.activeElement !== document.body) return;
      const removed = changes.flatMap((change) => [...change.removedNodes]);
      if (!removed.some((node) => node.contains(focused))) return;
      const heirs = ['.space[tabindex="0"]', ".actions .button", ".stage"];
      const found = heirs.map((selector) => root.querySelector(selector));
      (focused.isConnected ? focused : found.find(Boolean))?.focus({ preventScroll: true });
    });
    root.addEventListener("focusin", note);
    removals.observe(root, { childList: true, subtree: true });
    return () => removals.disconnect();
  }, []);
}

import { Stored } from "./stored.js";

/** How long a frame lasts at each speed, as a multiple of its pace. */
export const SPEEDS = { slow: 1.8, normal: 1, fast: 0.4, instant: 0 };

export const speed = new Stored("speed", "normal");
export const theme = new Stored("theme", "system");
export const muted = new Stored("muted", false);
export const myName = new Stored("name", "");

export const motionIsReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function applyTheme(chosen) {
  document.documentElement.dataset.theme = chosen;
}

applyTheme(theme.get());
theme.watch(applyTheme);

/** As much of a browser as the page's logic touches. Import this before any module of the page. */

import { register } from "node:module";

register("./import-map.js", import.meta.url);

const window = new EventTarget();
const element = () => ({ dataset: {}, children: [], append() {} });

Object.assign(globalThis, {
  window,
  addEventListener: window.addEventListener.bind(window),
  matchMedia: () => ({ matches: false }),
  document: Object.assign(new EventTarget(), {
    hidden: false,
    baseURI: "http://127.0.0.1/",
    documentElement: element(),
    createElement: element,
    getElementById: element,
    querySelector: () => null,
  }),
});

/** A module of the page or of a game, by its path under src/wartable/. */
export const load = (path) => import(new URL(`../../../src/wartable/${path}`, import.meta.url));

/** Stop the clock for one test. Gives a function that lets time pass, with all that it sets off. */
export function stopClock(test) {
  const STEP = 50;
  test.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  return async (milliseconds = 0) => {
    await new Promise(setImmediate);
    for (let passed = 0; passed < milliseconds; passed += STEP) {
      test.mock.timers.tick(STEP);
      await new Promise(setImmediate);
    }
  };
}

/** All that a game's page module may import. See docs/page-modules.md. */

export { announce } from "./kit/announce.js";
export { Actions, Button, classes, MoveButton } from "./kit/buttons.js";
export { Die } from "./kit/die.js";
export { useDrag } from "./kit/drag.js";
export {
  html,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useReducer,
  useRef,
  useState,
} from "./kit/preact.js";
export { points, Spaces } from "./kit/spaces.js";
export { Surface } from "./kit/surface.js";
export { counted, percent } from "./match/words.js";

/** The words that follow `verb` in each move that starts with it. */
export function movesOf(legal, verb) {
  return legal
    .map((move) => move.split(" "))
    .filter((words) => words[0] === verb)
    .map((words) => words.slice(1));
}

import { useEffect } from "../kit/preact.js";
import { addressOf } from "./edition.js";

/** Name the browser's tab. With `yourMove`, its words and its icon call for attention. */
export function useTitle(title, yourMove = false) {
  useEffect(() => {
    const words = [yourMove && "● Your move", title, "Wartable"];
    document.title = words.filter(Boolean).join(" · ");
    const icon = document.querySelector("link[rel=icon]");
    const wanted = addressOf(yourMove ? "/static/icon-your-move.svg" : "/static/icon.svg");
    if (icon.href !== wanted) icon.href = wanted;
  }, [title, yourMove]);
}

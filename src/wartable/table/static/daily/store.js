/** What this browser has done of each day's game and puzzle. */

import { allResults } from "../results/store.js";
import { StoredMap } from "../shell/stored.js";

/** By game and date: the `match` of a daily game, or whether a puzzle was `helped` and `solved`. */
export const dailies = new StoredMap("daily");

export const dailyOf = (game, date) => dailies.at(`${game.name}.${date}`) ?? {};

export function noteDaily(game, date, changes) {
  dailies.put(`${game.name}.${date}`, { ...dailyOf(game, date), ...changes });
}

export const hasDailyGame = (game) => game.offers.includes("daily");
export const hasDaily = (game) => hasDailyGame(game) || game.offers.includes("puzzles");
export const dailyTitle = (game) => (hasDailyGame(game) ? "Daily game" : "Daily puzzle");

/** The dates whose game was finished, or whose puzzle was solved. */
export function datesDone(game) {
  if (hasDailyGame(game))
    return allResults().flatMap((each) => (each.game === game.name && each.daily) || []);
  return Object.entries(dailies.get()).flatMap(([key, { solved }]) =>
    solved && key.startsWith(`${game.name}.`) ? key.slice(game.name.length + 1) : [],
  );
}

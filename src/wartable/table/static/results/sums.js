/** What a list of results says. Each list is of one game, and has the oldest first. */

const RECENT = 5;
const GAMES_THAT_COUNT = 3;

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

export function tally(results) {
  const count = (wanted) => results.filter(({ result }) => result === wanted).length;
  return { won: count("won"), drawn: count("drawn"), lost: count("lost") };
}

/** The `current` and the `best` run of wins. */
export function winStreak(results) {
  let [current, best] = [0, 0];
  for (const { result } of results) {
    current = result === "won" ? current + 1 : 0;
    best = Math.max(best, current);
  }
  return { current, best };
}

/** The mean of the last `count` values, and of as many before those if there are enough. */
export function trendOf(values) {
  const count = Math.min(RECENT, values.length > 3 ? values.length >> 1 : values.length);
  const earlier = values.slice(0, -count).slice(-count);
  return { count, now: mean(values.slice(-count)), before: earlier.length ? mean(earlier) : null };
}

/** How many more wins than an equal player's share the latest unaided games against a bot have. */
function surplus(results, bot) {
  const games = results.filter((each) => each.bot === bot && !each.helped);
  const over = ({ result, seats }) => (result === "drawn" ? 0 : (result === "won") - 1 / seats);
  return games.slice(-GAMES_THAT_COUNT).reduce((sum, game) => sum + over(game), 0);
}

/**
 * The `bot` to try next, and `why`: "first", "up" from the one that is `beaten`, "down" after three
 * losses in a row, "top" if there is none left to beat, or else "stay".
 */
export function suggestion(results, levels) {
  const ladder = levels.filter((bot) => bot !== "random");
  const last = results.findLast(({ bot }) => ladder.includes(bot));
  if (!last) return { bot: ladder[0], why: "first" };
  const start = ladder.indexOf(last.bot);
  const isBeaten = (bot) => surplus(results, bot) > 0;
  if (isBeaten(last.bot)) {
    const at = ladder.findIndex((bot, index) => index > start && !isBeaten(bot));
    if (at < 0) return { bot: ladder.at(-1), why: "top" };
    return { bot: ladder[at], why: "up", beaten: ladder[at - 1] };
  }
  const latest = results.filter(({ bot }) => bot === last.bot).slice(-GAMES_THAT_COUNT);
  if (start > 0 && tally(latest).lost === GAMES_THAT_COUNT)
    return { bot: ladder[start - 1], why: "down" };
  return { bot: last.bot, why: "stay" };
}

/** Dates as `2030-01-31`, by the player's own clock, and what follows from them. */

const DAY_MILLISECONDS = 86_400_000;

export function dateOf(time = new Date()) {
  const parts = [time.getFullYear(), time.getMonth() + 1, time.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

const dayNumber = (date) => Date.parse(date) / DAY_MILLISECONDS;

export const dateWords = (date) =>
  new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

/** The `current` and the `best` run of days among these dates. One lasts until a day is missed. */
export function streakOf(dates, today = dateOf()) {
  const days = new Set(dates.map(dayNumber));
  function runUpTo(last) {
    let length = 0;
    while (days.has(last - length)) length++;
    return length;
  }
  const ends = [...days].filter((day) => !days.has(day + 1));
  const current = runUpTo(dayNumber(today)) || runUpTo(dayNumber(today) - 1);
  return { current, best: Math.max(0, ...ends.map(runUpTo)) };
}

/** The day's puzzle. The grades take turns, and so do the puzzles of each grade. */
export function puzzleOn(date, puzzles) {
  const grades = [...new Set(puzzles.map(({ grade }) => grade))].sort();
  const day = dayNumber(date);
  const alike = puzzles.filter(({ grade }) => grade === grades[day % grades.length]);
  return alike[Math.floor(day / grades.length) % alike.length];
}

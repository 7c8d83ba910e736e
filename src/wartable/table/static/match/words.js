import { capitalised } from "../shell/api.js";

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Only a certainty is 0% or 100%. */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

/** An amount of winning chance, such as "0.4 points" or "12 points". */
export function points(chance) {
  const size = Number((chance * 100).toFixed(chance < 0.0995 ? 1 : 0));
  return size || !chance ? counted(size, "point") : "under 0.1 points";
}

export const turnWords = (turn) => (turn ? `turn ${turn}` : "the set-up");

export const textOf = (events) => events.map(({ text }) => text).join(" ");

/** What to call whoever plays a seat. */
export function nameOf({ name, bot, stand_in, title }) {
  return name || (bot && !stand_in ? `${capitalised(bot)} bot` : title);
}

/** A name for each seat. Those that would be alike also get their seat's title. */
export function namesOf(seats) {
  const names = seats.map(nameOf);
  const isShared = (name) => names.indexOf(name) !== names.lastIndexOf(name);
  return names.map((name, index) => (isShared(name) ? `${name} (${seats[index].title})` : name));
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;

/** A sentence from the table or the game, with the players' names in place of their seats' titles. */
export function withNames(text, seats) {
  const named = seats.filter(({ name }) => name && name !== "human");
  if (!named.length) return text;
  const names = namesOf(seats);
  const titles = named.map(({ title }) => title.replace(/[^\w\s]/g, "\\$&")).join("|");
  return text.replace(new RegExp(`(^|\\W)(${titles})(?!\\w)`, "g"), (_, before, found) => {
    const name = names[seats.findIndex(({ title }) => title === found)];
    return before + (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);
  });
}

/** A game whose `named` and `phrase` use the players' names. `seats()` gives the present seats. */
export function withPlayers(game, seats) {
  const named = (text) => withNames(text, seats());
  return { ...game, named, phrase: (move) => named(game.phrase(move)) };
}

/** Who won. `you` is the one seat that the reader holds, if there is one. */
export function verdict({ winners, seats, outcome }, you) {
  if (outcome?.ending === "stopped") return "No result";
  if (winners.includes(you)) return winners.length > 1 ? "You share the win" : "You win";
  if (!winners.length) return seats.length > 1 ? "A draw" : you ? "You lose" : "The game is lost";
  const names = listed(winners.map((seat) => namesOf(seats)[seat - 1]));
  return `${names} ${winners.length > 1 ? "share the win" : "wins"}`;
}

/** The moves of a text written as in a record. */
export function splitMoves(text = "") {
  const moves = Array.isArray(text) ? text : text.replace(/#.*/g, "").split(/[;\n]/);
  return moves.map((move) => move.trim().toLowerCase().replace(/\s+/g, " ")).filter(Boolean);
}

/** Marks for the spaces that these moves name. */
export function marksOf(moves, layout, kind = "hint") {
  const words = new Set(moves.flatMap((move) => move.split(" ")));
  const named = layout?.spaces.filter(({ name }) => words.has(name)) ?? [];
  return named.map(({ name }) => ({ space: name, kind }));
}

const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** How long ago a time was, which is given in seconds since 1970. */
export function ago(time) {
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  const format = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return unit ? format.format(-Math.floor(seconds / length), unit) : "just now";
}

/** Such as "0:45", "3 h 20 min" or "2 d 5 h". */
export function spellTime(time) {
  const seconds = Math.ceil(time);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

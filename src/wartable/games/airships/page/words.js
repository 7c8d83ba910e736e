/** The sky in words: for a screen reader, and for a tap that does nothing. */

const listed = (words, type) => new Intl.ListFormat("en-GB", { type }).format(words);

export function describe({ board, ships, seat, legal, own }, { name }) {
  const place = name.replace("/", " level ");
  const ship = ships.find(({ at }) => at === name);
  if (ship?.seat === seat) return `${place}, your ship, hull ${ship.hull}`;
  if (ship) {
    const range = board.covered.includes(name) ? "in range" : "out of range";
    const offer = legal.includes(`attack ${ship.seat}`) ? ", attack" : "";
    return `${place}, ${ship.title}, hull ${ship.hull}${own ? `, ${range}` : ""}${offer}`;
  }
  if (!legal.includes(`fly ${name}`)) return `${place}, empty`;
  const targets = board.reach[name].map((target) => ships[target - 1].title);
  return `${place}, fly here: ${listed(targets, "conjunction") || "nobody"} in range`;
}

/** What to do instead of picking a space that offers no move, or null if it is not the time. */
export function whyNot({ board, ships, seat, legal }, { name }) {
  if (!legal.includes("pass")) return null;
  const ship = ships.find(({ at }) => at === name);
  if (!ship) return board.flown ? "You have flown this turn." : "Fly to a space with an arrow.";
  if (ship.seat === seat) return "That is your ship. To stay put, just roll, attack or pass.";
  const ways = Object.keys(board.reach).filter((space) => board.reach[space].includes(ship.seat));
  const advice = ways.length ? ` Fly to ${listed(ways.slice(0, 3), "disjunction")} first.` : "";
  return `${ship.title} is out of range.${advice}`;
}

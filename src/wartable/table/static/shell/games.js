/** The catalogue, and what each game brings to the page. See docs/page-modules.md. */

import { capitalised, request } from "./api.js";
import { addressOf } from "./edition.js";
import { variantQuery } from "./routes.js";

const remembered = new Map();

/** One promise for each key. A failure is forgotten, so that it is tried again. */
function once(key, load) {
  if (!remembered.has(key)) {
    remembered.set(key, load());
    remembered.get(key).catch(() => remembered.delete(key));
  }
  return remembered.get(key);
}

const requestOnce = (path) => once(path, () => request(path));

export const listGames = async () => (await requestOnce("/api/games")).games;

export async function findGame(name) {
  const game = (await listGames()).find((game) => game.name === name);
  if (!game) throw new Error("This table has no such game.");
  return game;
}

export const describeTable = () => request("/api/table");

export function addStyles(path) {
  return once(path, () => {
    const href = addressOf(path);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    document.head.append(link);
    return new Promise((done) => Object.assign(link, { onload: done, onerror: done }));
  });
}

export async function addArt(game) {
  if (!game.offers.includes("art")) return;
  const path = `/games/${game.name}/art.svg`;
  await once(path, async () => {
    const text = await (await fetch(addressOf(path))).text();
    const art = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    document.getElementById("art").append(art);
  });
}

/** A game whose own board will not load is still playable, on the plain one. */
async function loadModule({ name, offers }) {
  if (!offers.includes("page")) return {};
  return import(addressOf(`/games/${name}/page.js`)).catch((error) => {
    console.error(error);
    return {};
  });
}

function usualColour({ seat_names: titles }, seat) {
  const named = { Red: 1, Blue: 2, Green: 3, Yellow: 4 }[titles[seat - 1]];
  return `var(--seat-${named ?? ((seat - 1) % 4) + 1})`;
}

/** A game's description, with all that is needed to draw this variant of it. */
export async function loadGame(name, variant) {
  const game = await findGame(name);
  const [module, checked] = await Promise.all([
    loadModule(game),
    requestOnce(`/api/games/${name}/variant${variantQuery(variant)}`),
    game.offers.includes("style") && addStyles(`/games/${name}/page.css`),
    addArt(game),
  ]);
  return {
    ...game,
    variant: checked,
    Board: module.Board,
    phrase: (move) => module.phrase?.(move.split(" "), game.seat_names) ?? capitalised(move),
    named: (text) => text,
    together: module.together ?? (() => false),
    pace: module.pace ?? (() => 600),
    sound: module.sound ?? ((event) => (event.kind === "die" ? "die" : "tap")),
    colourOf: (seat) => module.seatColours?.[seat - 1] ?? usualColour(game, seat),
  };
}

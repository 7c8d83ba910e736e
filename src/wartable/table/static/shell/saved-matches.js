/** The matches that this browser knows, each with the tokens and unsent invites that it holds. */

import { request } from "./api.js";
import { Stored, StoredMap } from "./stored.js";

export const savedMatches = new StoredMap("matches");

/** Two tabs that each took a seat of one match keep to their own, and are not one shared screen. */
const tabTokens = new Stored("tokens", {}, "sessionStorage");

export const savedMatch = (id) => ({ tokens: [], invites: [], ...savedMatches.at(id) });

export function saveMatch(id, changes = {}) {
  savedMatches.put(id, { ...savedMatch(id), ...changes });
}

export const forgetMatch = (id) => savedMatches.put(id, undefined);

export function tokensFor(id) {
  const { tokens } = savedMatch(id);
  const here = tokens.filter((token) => tabTokens.get()[id]?.includes(token));
  return here.length ? here : tokens;
}

/** Keep these tokens, and sit at their seats in this tab. */
export function holdSeats(id, tokens) {
  saveMatch(id, { tokens: [...new Set([...savedMatch(id).tokens, ...tokens])] });
  tabTokens.put(id, tokens);
}

export function dropToken(id, token) {
  saveMatch(id, { tokens: savedMatch(id).tokens.filter((held) => held !== token) });
}

/** Use an invite, and give back the seat's token. */
export async function claim(id, invite, name = "") {
  const { token } = await request(`/api/matches/${id}/seats`, { body: { invite, name } });
  return token;
}

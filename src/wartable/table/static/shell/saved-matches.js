/** The matches that this browser knows, each with the tokens and unsent invites that it holds. */

import { request } from "./api.js";
import { Stored } from "./stored.js";

export const shelf = new Stored("matches", {});

/** Two tabs that each took a seat of one match keep to their own, and are not one shared screen. */
const tabTokens = new Stored("tokens", {}, "sessionStorage");

export const shelved = (id) => ({ tokens: [], invites: [], ...shelf.get()[id] });

export function shelve(id, changes = {}) {
  shelf.put(id, { ...shelved(id), ...changes });
}

export const unshelve = (id) => shelf.put(id, undefined);

export function tokensFor(id) {
  const { tokens } = shelved(id);
  const here = tokens.filter((token) => tabTokens.get()[id]?.includes(token));
  return here.length ? here : tokens;
}

/** Keep these tokens, and sit at their seats in this tab. */
export function hold(id, tokens) {
  shelve(id, { tokens: [...new Set([...shelved(id).tokens, ...tokens])] });
  tabTokens.put(id, tokens);
}

export function dropToken(id, token) {
  shelve(id, { tokens: shelved(id).tokens.filter((held) => held !== token) });
}

/** Use an invite, and give back the seat's token. */
export async function claim(id, invite, name = "") {
  const { token } = await request(`/api/matches/${id}/seats`, { body: { invite, name } });
  return token;
}

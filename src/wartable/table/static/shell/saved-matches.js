/** The matches that this browser knows, each with the tokens and unsent invites that it holds. */

import { patienceAfter, pause, pauseAfter, request } from "./api.js";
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

const claimKey = new Stored("claim", "");
const CLAIM_ATTEMPTS = 4;

function randomKey() {
  const words = crypto.getRandomValues(new Uint32Array(6));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * Use an invite, and give back the seat's token. This browser always sends the same key with it, so
 * a claim whose answer is lost can be repeated, even after a reload.
 */
export async function claim(id, invite, name = "") {
  if (!claimKey.get()) claimKey.set(randomKey());
  const options = {
    body: { invite, name, claim: claimKey.get() },
    token: savedMatch(id).organiser,
  };
  for (let failures = 0; ; failures++) {
    try {
      const patience = patienceAfter(failures);
      return (await request(`/api/matches/${id}/seats`, { ...options, patience })).token;
    } catch (error) {
      if (!error.temporary || failures + 1 === CLAIM_ATTEMPTS) throw error;
      await pause(error.retryAfter ?? pauseAfter(failures));
    }
  }
}

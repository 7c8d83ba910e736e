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
 * Ask for a seat, and give back the table's answer. This browser always sends the same key, so a
 * claim whose answer is lost can be repeated, even after a reload.
 */
export async function requestSeat(path, body, token) {
  if (!claimKey.get()) claimKey.set(randomKey());
  const options = { body: { ...body, claim: claimKey.get() }, token };
  for (let failures = 0; ; failures++) {
    try {
      const patience = patienceAfter(failures);
      return await request(path, { ...options, patience });
    } catch (error) {
      if (!error.temporary || failures + 1 === CLAIM_ATTEMPTS) throw error;
      await pause(error.retryAfter ?? pauseAfter(failures));
    }
  }
}

/** Use an invite, and give back the seat's token. */
export async function claim(id, invite, name = "") {
  const { organiser } = savedMatch(id);
  return (await requestSeat(`/api/matches/${id}/seats`, { invite, name }, organiser)).token;
}

/** The code from which everyone round a TV takes a seat. Spectators have none. */

import { request } from "../shell/api.js";
import { savedMatch } from "../shell/saved-matches.js";
import { StoredMap } from "../shell/stored.js";

/** For each match, the code that this browser made or was given. */
export const tvCodes = new StoredMap("tv");

/** The match's code. It is made now if this browser organises the match; else it is null. */
export async function tvCodeFor(id) {
  const { organiser, tokens } = savedMatch(id);
  for (const token of [organiser, ...tokens].filter(Boolean)) {
    if (tvCodes.at(id)) break;
    try {
      tvCodes.put(id, (await request(`/api/matches/${id}/tv`, { body: {}, token })).code);
    } catch (error) {
      if (![401, 403].includes(error.status)) throw error;
    }
  }
  return tvCodes.at(id);
}

export const matchOfCode = async (code) => (await request("/api/tv", { body: { code } })).id;

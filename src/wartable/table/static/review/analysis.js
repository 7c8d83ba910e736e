/** The table's analysis of a finished match, which fills in while it is asked for. */

import { useEffect, useState } from "../kit/preact.js";
import { pause, request } from "../shell/api.js";
import { tokensFor } from "../shell/saved-matches.js";

const POLL_MILLISECONDS = 700;
const BEGUN = { done: false, progress: 0, chances: [], seats: [], mistakes: [], verdicts: [] };

/** The analysis so far; with no `id`, nothing is asked. It has a `failure` if the table gave up. */
export function useAnalysis(id) {
  const [analysis, setAnalysis] = useState(BEGUN);
  useEffect(() => {
    let wanted = Boolean(id);
    async function follow() {
      const tokens = tokensFor(id);
      const token = tokens.length === 1 ? tokens[0] : undefined; // Its seat's mistakes come first.
      for (let latest = BEGUN; wanted && !latest.done; ) {
        latest = await request(`/api/matches/${id}/review`, { token }).catch((error) =>
          error.temporary ? latest : { ...latest, done: true, failure: error.message },
        );
        setAnalysis(latest);
        await pause(POLL_MILLISECONDS);
      }
    }
    follow();
    return () => {
      wanted = false;
    };
  }, [id]);
  return analysis;
}

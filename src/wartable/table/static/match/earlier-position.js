/** A look back at an earlier position of a match that is still on the screen. */

import { announce } from "../kit/announce.js";
import { useMemo, useRef, useState } from "../kit/preact.js";
import { request } from "../shell/api.js";
import { reported } from "../shell/toast.js";
import { still } from "./playback.js";
import { textOf } from "./words.js";

/** `frame` is null in the present; otherwise `props` show it on a stage. */
export function usePast({ game, viewer, playback, state, curtained }) {
  const [seen, see] = useState(null);
  const wanted = useRef(null);
  const stands = seen?.viewer === viewer && seen.rewinds === state.view.rewinds && !curtained;
  const frame = stands ? seen.frame : null;

  function leave() {
    wanted.current = null;
    see(null);
  }

  async function visit(number) {
    if (number >= playback.frame) return leave();
    wanted.current = Math.max(0, number);
    const { path, token } = viewer;
    const found = await request(`${path}/frames?first=${wanted.current}&count=1`, { token });
    if (found.frames[0]?.frame !== wanted.current) return;
    see({ viewer, rewinds: found.rewinds, frame: found.frames[0] });
    announce(`Looking back. ${game.named(textOf(found.frames[0].events))}`);
  }

  const props = useMemo(
    () =>
      frame && {
        ...still(frame.board),
        history: playback.history.filter((event) => event.frame <= frame.frame),
        ...{ legal: [], marks: [], suggested: [], toMove: null, over: false, winners: [] },
      },
    [frame],
  );
  const step = (by) => visit((frame ? wanted.current : playback.frame) + by);
  return { frame, props, leave, visit: reported(visit), step: reported(step) };
}

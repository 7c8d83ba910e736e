/** Keeps the screen on. */

import { useEffect, useState } from "../kit/preact.js";

const FRAME_MILLISECONDS = 1000;
const STALLED_MILLISECONDS = 30 * 60_000;

/**
 * A table on a home network has no HTTPS, and so no Wake Lock API. But browsers also keep the
 * screen on for a live video that is in view, as in a video call, however small it is.
 */
function playVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const draw = () => canvas.getContext("2d").fillRect(0, 0, 2, 2);
  draw();
  const video = Object.assign(document.createElement("video"), {
    className: "keep-awake",
    ariaHidden: "true",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  const timer = setInterval(draw, FRAME_MILLISECONDS);
  document.body.append(video);
  video.play().catch(() => {});
  return () => {
    clearInterval(timer);
    video.remove();
  };
}

/** Gives a promise of the function that lets the screen sleep again. */
async function stayAwake() {
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  return lock ? () => lock.release() : playVideo();
}

/** Keep the screen on while `wanted`, unless `progress` has not changed for half an hour. */
export function useAwake(wanted, progress) {
  const [stalledAt, stall] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => stall(progress), STALLED_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [progress]);
  const holding = wanted && stalledAt !== progress;
  // A browser lets go when the page is hidden, so each return asks again.
  useEffect(() => {
    if (!holding) return;
    let held = null;
    const letGo = () => held?.then((release) => release());
    const follow = () => {
      letGo();
      held = document.hidden ? null : stayAwake();
    };
    follow();
    document.addEventListener("visibilitychange", follow);
    return () => {
      document.removeEventListener("visibilitychange", follow);
      letGo();
    };
  }, [holding]);
}

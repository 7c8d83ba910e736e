/** Notices when the page comes back from a pocket, a closed lid or a lost network. */

const TICK_MILLISECONDS = 500;
/** A timer that is this late was stopped. A laptop that wakes gives no other sign. */
const SLEEP_MILLISECONDS = 3000;

/** Call `listener` at each waking, until the function given back is called. */
export function onWake(listener) {
  const wake = () => document.hidden || listener();
  const watching = new AbortController();
  for (const type of ["online", "pageshow", "focus"]) {
    addEventListener(type, wake, { signal: watching.signal });
  }
  for (const type of ["visibilitychange", "resume"]) {
    document.addEventListener(type, wake, { signal: watching.signal });
  }
  let ticked = Date.now();
  const timer = setInterval(() => {
    if (Date.now() - ticked > SLEEP_MILLISECONDS) wake();
    ticked = Date.now();
  }, TICK_MILLISECONDS);
  return () => {
    watching.abort();
    clearInterval(timer);
  };
}

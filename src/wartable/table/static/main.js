/** The page: a header, and the screen that the address names. */

import { keepSeatsShared } from "./devices/player.js";
import { html, render, useEffect, useRef } from "./kit/preact.js";
import { watchTaps } from "./kit/taps.js";
import { adoptHostToken } from "./shell/api.js";
import { hasServer } from "./shell/edition.js";
import { Header } from "./shell/header.js";
import { useRoute } from "./shell/routes.js";
import { prefetchScreens, screenNamed } from "./shell/screens.js";
import { Toasts } from "./shell/toast.js";

function Page() {
  const { screen, parts, query, address } = useRoute();
  const Screen = screenNamed(screen);
  const main = useRef();
  const opening = useRef(address);

  useEffect(() => {
    if (opening.current === address) return;
    opening.current = null;
    main.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [address]);

  return html`<${Header} screen=${screen} />
    <main ref=${main} tabindex="-1">
      <${Screen} key=${screen === "lab" ? screen : address} parts=${parts} query=${query} />
    </main>
    <${Toasts} />`;
}

if (!hasServer) import("./browser/start.js");
watchTaps();
adoptHostToken();
keepSeatsShared();
addEventListener("hashchange", adoptHostToken);
render(html`<${Page} />`, document.getElementById("app"));
addEventListener("load", prefetchScreens);

/** The page: a header, and the screen that the address names. */

import { html, render, useEffect, useRef } from "./kit/preact.js";
import { watchTaps } from "./kit/taps.js";
import { Puzzles } from "./learn/puzzles.js";
import { Tutorial } from "./learn/tutorial.js";
import { Home } from "./lobby/home.js";
import { RulePage } from "./lobby/rules.js";
import { Setup } from "./lobby/setup.js";
import { Match } from "./match/match.js";
import { Review } from "./review/review.js";
import { adoptHostToken } from "./shell/api.js";
import { addStyles } from "./shell/games.js";
import { Header } from "./shell/header.js";
import { Loading, useLoad } from "./shell/loading.js";
import { useRoute } from "./shell/routes.js";
import { Toasts } from "./shell/toast.js";

function LabPage(route) {
  const { value, error } = useLoad(
    () => Promise.all([import("./lab/page.js"), addStyles("/static/lab/page.css")]),
    [],
  );
  return value ? html`<${value[0].Lab} ...${route} />` : html`<${Loading} error=${error} />`;
}

const Nowhere = () => html`<${Loading} error=${new Error("There is no page at this address.")} />`;

const SCREENS = new Map([
  ["", Home],
  ["new", Setup],
  ["match", Match],
  ["review", Review],
  ["rules", RulePage],
  ["learn", Tutorial],
  ["puzzles", Puzzles],
  ["lab", LabPage],
]);

function Page() {
  const { screen, parts, query, address } = useRoute();
  const Screen = SCREENS.get(screen) ?? Nowhere;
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
      <${Screen} key=${Screen === LabPage ? screen : address} parts=${parts} query=${query} />
    </main>
    <${Toasts} />`;
}

watchTaps();
adoptHostToken();
addEventListener("hashchange", adoptHostToken);
render(html`<${Page} />`, document.getElementById("app"));

/**
 * The screens, by the first part of their address. Only the home page comes with the page itself,
 * so that a first visit is quick on a slow link. The others load when they are first wanted.
 */

import { html } from "../kit/preact.js";
import { Home } from "../lobby/home.js";
import { hasServer } from "./edition.js";
import { addStyles, describeTable } from "./games.js";
import { Loading, useLoad } from "./loading.js";

const PREFETCH_MILLISECONDS = 2000;

/** The screen that a module exports as `name`. `styles` is a stylesheet that only it needs. */
function lazy(name, importModule, styles) {
  let Loaded;
  let wasCutOff = false;

  async function load() {
    const [module] = await Promise.all([importModule(), styles && addStyles(styles)]);
    Loaded = module[name];
  }

  // A browser never asks again for a module that it failed to get, so only a reload can help.
  async function recover(error) {
    await describeTable().catch((refusal) => {
      wasCutOff = true;
      throw refusal;
    });
    if (wasCutOff) location.reload();
    else console.error(error);
    throw new Error("Part of the page did not load. Reload it to try again.");
  }

  function Screen(route) {
    const { error } = useLoad(() => Loaded ?? load().catch(recover), []);
    return Loaded ? html`<${Loaded} ...${route} />` : html`<${Loading} error=${error} />`;
  }
  Screen.prefetch = () =>
    load().catch(() => {
      wasCutOff = true;
    });
  return Screen;
}

const SCREENS = new Map([
  ["", Home],
  ["new", lazy("Setup", () => import("../lobby/setup.js"))],
  ["match", lazy("Match", () => import("../match/match.js"))],
  ["review", lazy("Review", () => import("../review/review.js"))],
  ["retry", lazy("Retry", () => import("../review/retry.js"))],
  ["daily", lazy("Daily", () => import("../daily/page.js"))],
  ["record", lazy("Results", () => import("../results/page.js"), "/static/results/page.css")],
  ["open", lazy("OpenRecordLink", () => import("../review/record-link.js"))],
  ["rules", lazy("RulePage", () => import("../lobby/rules.js"))],
  ["learn", lazy("Tutorial", () => import("../learn/tutorial.js"))],
  ["puzzles", lazy("Puzzles", () => import("../learn/puzzles.js"))],
  ["devices", lazy("Devices", () => import("../devices/page.js"), "/static/devices/page.css")],
  ["tv", lazy("Tv", () => import("../tv/page.js"), "/static/tv/page.css")],
  ["tv-setup", lazy("TvSetup", () => import("../tv/setup.js"))],
  ["sit", lazy("Sit", () => import("../tv/sit.js"))],
  ["design", lazy("Designer", () => import("../design/designer.js"), "/static/design/page.css")],
  ["lab", lazy("Lab", () => import("../lab/page.js"), "/static/lab/page.css")],
  ["host", lazy("Host", () => import("../host/page.js"), "/static/host/page.css")],
]);

const Nowhere = () => html`<${Loading} error=${new Error("There is no page at this address.")} />`;

const NEED_A_SERVER = ["devices", "tv", "tv-setup", "sit", "lab", "host"];

const NeedsServer = () =>
  html`<${Loading} error=${new Error("This page needs Wartable installed on a computer. This site runs in your browser alone.")} />`;

export const screenNamed = (name) =>
  !hasServer && NEED_A_SERVER.includes(name) ? NeedsServer : (SCREENS.get(name) ?? Nowhere);

/** While the visitor looks at the first screen, fetch those that usually come next. */
export function prefetchScreens() {
  setTimeout(async () => {
    for (const name of ["new", "match", "review"]) await SCREENS.get(name).prefetch();
  }, PREFETCH_MILLISECONDS);
}

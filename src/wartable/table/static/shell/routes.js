/** Addresses. All that names a screen follows the #, so invites never reach a server's log. */

import { useLayoutEffect, useState } from "../kit/preact.js";

/** A query string without the empty values; objects go as JSON. */
export function queryOf(values = {}) {
  const spelt = Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([key, value]) => [key, typeof value === "object" ? JSON.stringify(value) : value])
    .filter(([, value]) => value !== "{}");
  return spelt.length ? `?${new URLSearchParams(spelt)}` : "";
}

export const variantQuery = ({ preset, options } = {}) => queryOf({ preset, options });

/** The variant that an address names. Throws if its options are not a JSON object. */
export function variantIn({ preset, options = "{}" }) {
  try {
    return { preset, options: Object.fromEntries(Object.entries(JSON.parse(options))) };
  } catch {
    throw new Error("The options in this address are damaged.");
  }
}

export const links = {
  home: "#/",
  lab: "#/lab",
  host: "#/host",
  results: "#/record",
  daily: (game) => `#/daily/${game}`,
  audit: (game, { preset, options } = {}) =>
    `#/lab${queryOf({ study: "audit", game, preset, options })}`,
  setup: (game, variant) => `#/new/${game}${variantQuery(variant)}`,
  playOn: (game, source, moves, seat) => `#/new/${game}${queryOf({ source, moves, seat })}`,
  rules: (game, variant) => `#/rules/${game}${variantQuery(variant)}`,
  design: (game, variant) => `#/design/${game}${variantQuery(variant)}`,
  tutorial: (game, back) => `#/learn/${game}${queryOf({ back })}`,
  puzzles: (game) => `#/puzzles/${game}`,
  puzzle: (game, id) => `#/puzzles/${game}${queryOf({ id })}`,
  match: (id, invite) => `#/match/${id}${queryOf({ invite })}`,
  devices: (code) => `#/devices${queryOf({ code })}`,
  tv: (id, code) => `#/tv${id ? `/${id}` : ""}${queryOf({ code })}`,
  tvSetup: (id) => `#/tv-setup/${id}`,
  sit: (code) => `#/sit/${code}`,
  record: (record, at) => `#/open${queryOf({ at, record })}`,
  retry: (id, at) => `#/retry/${id}${queryOf({ at })}`,
  review: (id, at) => `#/review/${id}${queryOf({ at })}`,
};

export function go(href, { replace = false } = {}) {
  if (replace) location.replace(href);
  else location.hash = href;
}

function read() {
  const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
  const [screen, ...parts] = path.split("/");
  const query = Object.fromEntries(new URLSearchParams(search));
  return {
    screen,
    parts: parts.filter((part) => /^[\w-]+$/.test(part)),
    query,
    address: location.hash,
  };
}

export function useRoute() {
  const [route, setRoute] = useState(read);
  useLayoutEffect(() => {
    const follow = () => setRoute(read());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

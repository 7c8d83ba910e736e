/** Which edition this page belongs to, and where its files are. See docs/publishing.md. */

/** False in the static edition, where the table runs in this browser and no other device can join. */
export const hasServer = !document.querySelector('meta[name="wartable-edition"][content="static"]');

/** The page's files lie in a folder that is named after their version, so that they can be cached. */
const FILES = new URL("../../", import.meta.url);

/** The full address of a path such as "/static/icon.svg", under whatever sub-path the page has. */
export const addressOf = (path) =>
  new URL(`.${path}`, /^\/(static|games)\//.test(path) ? FILES : document.baseURI).href;

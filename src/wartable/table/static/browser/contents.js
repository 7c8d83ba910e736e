/**
 * What the build has put into this site: its `release`, the `engine`'s files, the `answers` that
 * are ready as files, and the paper `kits`. Addresses are relative to the page.
 */
export const contents = JSON.parse(document.getElementById("contents")?.textContent ?? "null");

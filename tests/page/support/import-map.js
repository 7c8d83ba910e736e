/** Does for Node what the import map in index.html does for a browser. */

const KIT = new URL("../../../src/wartable/table/static/kit.js", import.meta.url).href;

export const resolve = (specifier, context, next) =>
  next(specifier === "/static/kit.js" ? KIT : specifier, context);

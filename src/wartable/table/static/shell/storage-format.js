/**
 * How the page's values are laid out in a browser's storage, and how older layouts are upgraded.
 *
 * Format 1 kept each value as JSON under `wartable.1.NAME`, with all matches in one value, so two
 * tabs that wrote at once could lose a seat. Format 2 uses `wartable.2.NAME`, and gives each match
 * a key of its own, `wartable.2.matches.ID`.
 */

export const PREFIX = "wartable.2.";
const FORMAT_1 = "wartable.1.";

export const keysOf = (storage) =>
  Array.from({ length: storage.length }, (_, index) => storage.key(index));

export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const isObject = (value) => value?.constructor === Object;
const tokensOf = (match) => (Array.isArray(match?.tokens) ? match.tokens : []);

/** The `[key, value]` pairs of format 2 for one value of format 1, given those stored already. */
function upgraded(name, old, read) {
  if (name === "matches") {
    return Object.entries(isObject(old) ? old : {}).map(([id, match]) => {
      const key = `${PREFIX}matches.${id}`;
      const tokens = [...new Set([...tokensOf(read(key)), ...tokensOf(match)])];
      return [key, { ...match, ...read(key), tokens }];
    });
  }
  const key = PREFIX + name;
  return old === null ? [] : [[key, isObject(old) ? { ...read(key), ...old } : old]];
}

/**
 * Move all that is in format 1 to format 2. An old key is removed only once all of it is written,
 * and writing merges, so this is safe to interrupt and to repeat. Gives back the new keys and
 * values that the storage refused.
 */
export function migrate(storage) {
  const refused = new Map();
  const read = (key) => parse(storage.getItem(key));
  for (const oldKey of keysOf(storage).filter((key) => key.startsWith(FORMAT_1))) {
    const refusedBefore = refused.size;
    for (const [key, value] of upgraded(oldKey.slice(FORMAT_1.length), read(oldKey), read)) {
      try {
        storage.setItem(key, JSON.stringify(value));
      } catch {
        refused.set(key, value);
      }
    }
    if (refused.size === refusedBefore) storage.removeItem(oldKey);
  }
  return refused;
}

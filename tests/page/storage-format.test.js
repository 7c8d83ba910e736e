import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { migrate } from "../../src/wartable/table/static/shell/storage-format.js";

const sample = (format) =>
  JSON.parse(readFileSync(new URL(`../samples/browser-${format}.json`, import.meta.url), "utf8"));

const SECOND_MATCH = { "wartable.2.matches.second": '{"tokens":["second-token"]}' };

/** The sample of format 1 with one more match, so that a kill can fall between two matches. */
function withTwoMatches() {
  const items = sample(1);
  const matches = {
    ...JSON.parse(items["wartable.1.matches"]),
    second: { tokens: ["second-token"] },
  };
  return { ...items, "wartable.1.matches": JSON.stringify(matches) };
}

/** A browser's storage. `states` has all that it held after each change, which a kill may leave. */
function storageWith(first, { room = Infinity } = {}) {
  const items = { ...first };
  const states = [];
  let left = room;
  return {
    items,
    states,
    get length() {
      return Object.keys(items).length;
    },
    key: (index) => Object.keys(items)[index],
    getItem: (key) => items[key] ?? null,
    setItem(key, value) {
      if (left-- <= 0) throw new Error("QuotaExceededError");
      items[key] = value;
      states.push({ ...items });
    },
    removeItem(key) {
      delete items[key];
      states.push({ ...items });
    },
  };
}

function migrated(items) {
  const storage = storageWith(items);
  assert.equal(migrate(storage).size, 0);
  return storage.items;
}

test("format 1 becomes format 2, which is then left alone", () => {
  assert.deepEqual(migrated(sample(1)), sample(2));
  assert.deepEqual(migrated(sample(2)), sample(2));
});

test("a kill after any write loses nothing", () => {
  const storage = storageWith(withTwoMatches());
  migrate(storage);
  assert.equal(storage.states.length, 15);
  for (const left of storage.states) {
    assert.deepEqual(migrated(left), { ...sample(2), ...SECOND_MATCH });
  }
});

test("what a full storage refuses stays in format 1, and is given back for this visit", () => {
  const whole = { ...sample(2), ...SECOND_MATCH };
  for (let room = 0; room < Object.keys(whole).length; room++) {
    const storage = storageWith(withTwoMatches(), { room });
    const refused = migrate(storage);
    for (const [key, text] of Object.entries(whole)) {
      assert.equal(storage.items[key] ?? JSON.stringify(refused.get(key)), text);
    }
    assert.deepEqual(migrated(storage.items), whole);
  }
});

test("a seat that a tab of the old page takes later joins those of the new", () => {
  const late = { "wartable.1.matches": '{"second": {"tokens": ["late-token"]}}' };
  const match = JSON.parse(migrated({ ...SECOND_MATCH, ...late })["wartable.2.matches.second"]);
  assert.deepEqual(match.tokens, ["second-token", "late-token"]);
});

test("a damaged value does not hold up the rest, and other programs' keys are not touched", () => {
  const items = { "wartable.1.matches": "{", "wartable.1.name": '"Ada"', other: "kept" };
  assert.deepEqual(migrated(items), { "wartable.2.name": '"Ada"', other: "kept" });
});

/** A variant in a few words, for cards, invites and titles. */

import { inWords } from "./option-controls.js";

/** The options in which a variant departs from its preset. The number of players is no rule. */
export function changedRules({ presets }, { preset, options }) {
  const usual = presets.find(({ name }) => name === preset)?.options ?? {};
  const differs = (name) => JSON.stringify(usual[name]) !== JSON.stringify(options[name]);
  return Object.keys(options).filter((name) => name !== "players" && differs(name));
}

export function variantWords(game, variant) {
  return inWords(variant.preset) + (changedRules(game, variant).length ? ", changed" : "");
}

/** How long a game takes, as roughly as it is known; nothing if the game does not say. */
export function lengthWords({ minutes }) {
  if (!minutes) return null;
  if (minutes >= 90) return `about ${Math.round(minutes / 30) / 2} hours`;
  const step = minutes > 12 ? 5 : 1;
  return `about ${Math.max(1, Math.round(minutes / step) * step)} min`;
}

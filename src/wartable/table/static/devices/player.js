/**
 * This browser as one of a player's devices, and the seats that it shares with the others.
 *
 * A browser registers only when its player first wants notices or a code. From then on it shows the
 * table each seat token that it gets, and is told of the seats that the others hold. It plays those
 * with linked tokens, `DEVICE_TOKEN.KEY`.
 */

import { request } from "../shell/api.js";
import { forgetMatch, savedMatch, savedMatches, saveMatch } from "../shell/saved-matches.js";
import { Stored } from "../shell/stored.js";
import { toast } from "../shell/toast.js";

const PER_REQUEST = 100;

/**
 * `token` is the device's, and `keys` has the key of each seat token that it has shared. `endpoint`
 * is set while it gets notices, and `notices` while any of the player's devices does.
 */
export const device = new Stored("device", {});

export const isRegistered = () => Boolean(device.get().token);

const isLinked = (token) => token.includes(".");

function deviceName() {
  const first = (names) => Object.keys(names).find((name) => names[name].test(navigator.userAgent));
  const browser = first({
    Edge: /Edg/,
    Firefox: /Firefox|FxiOS/,
    Chrome: /Chrome|CriOS/,
    Safari: /Safari/,
  });
  const system = first({
    iPhone: /iPhone/,
    iPad: /iPad/,
    Android: /Android/,
    Windows: /Windows/,
    Mac: /Mac OS/,
    ChromeOS: /CrOS/,
    Linux: /Linux/,
  });
  return [browser ?? "A browser", system].filter(Boolean).join(" on ");
}

/** Make a request with this device's token. The device is registered first, if it is not yet. */
export async function asDevice(path, options = {}) {
  if (!isRegistered()) {
    const { token } = await request("/api/devices", { body: { name: deviceName() } });
    if (!isRegistered()) device.set({ token });
  }
  const { token } = device.get();
  try {
    return await request(path, { ...options, token });
  } catch (error) {
    if (error.code === "bad_token" && device.get().token === token) {
      unregister(isLinked);
      toast("This device has been cut off. A new code links it again.", { stays: true });
    }
    throw error;
  }
}

/** Forget the device's token, and the seat tokens that `isVoid` picks. */
function unregister(isVoid) {
  device.set({});
  for (const id of Object.keys(savedMatches.get())) {
    const { tokens } = savedMatch(id);
    if (!tokens.some(isVoid)) continue;
    if (tokens.every(isVoid)) forgetMatch(id);
    else saveMatch(id, { tokens: tokens.filter((token) => !isVoid(token)) });
  }
}

export async function cutOff({ id, this: isThis }) {
  const { keys = {} } = device.get();
  await asDevice(`/api/player/devices/${id}`, { method: "DELETE" });
  if (isThis) unregister((token) => isLinked(token) || keys[token]);
}

function unshared() {
  const { keys = {} } = device.get();
  return Object.keys(savedMatches.get()).flatMap((id) =>
    savedMatch(id)
      .tokens.filter((token) => !isLinked(token) && !(token in keys))
      .map((token) => ({ id, token })),
  );
}

async function share() {
  const seats = unshared();
  for (let first = 0; first < seats.length; first += PER_REQUEST) {
    const matches = seats.slice(first, first + PER_REQUEST);
    const answer = await asDevice("/api/player/seats", { body: { matches } });
    const keys = { ...device.get().keys };
    for (const [index, { token }] of matches.entries()) keys[token] ??= answer.keys[index];
    device.put("keys", keys);
  }
}

/** Hold each of the player's seats once: by its own token if that is here, or else by a link. */
function adopt(seats) {
  const { token, keys = {} } = device.get();
  for (const { id, key } of seats) {
    const [{ tokens }, linked] = [savedMatch(id), `${token}.${key}`];
    const wanted = !tokens.some((held) => keys[held] === key);
    if (wanted === tokens.includes(linked)) continue;
    saveMatch(id, {
      tokens: wanted ? [...tokens, linked] : tokens.filter((held) => held !== linked),
    });
  }
}

let lastSync = Promise.resolve();

/** Share this browser's seats and take up the others'. Gives the player; null if unregistered. */
export function syncSeats() {
  const sync = async () => {
    if (!isRegistered()) return null;
    await share();
    const player = await asDevice("/api/player");
    adopt(player.seats);
    const notices = player.devices.some((each) => each.notices);
    if (notices !== device.get().notices) device.put("notices", notices);
    return player;
  };
  lastSync = lastSync.then(sync, sync);
  return lastSync;
}

/** The same, where the next chance will do if the table cannot be reached now. */
export const trySync = () => syncSeats().catch(() => null);

/** Sync now, and whenever this browser takes a seat. */
export function keepSeatsShared() {
  savedMatches.watch(() => isRegistered() && unshared().length && trySync());
  trySync().then(async (player) => {
    if (player && device.get().endpoint) (await import("./notices.js")).renewNotices(player);
  });
}

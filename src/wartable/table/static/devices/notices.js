/** Switching Web Push on and off for this device. `push-worker.js` shows what arrives. */

import { Refusal, request } from "../shell/api.js";
import { asDevice, device, syncSeats } from "./player.js";

const ROUTE = "/api/player/subscription";
/** Not the versioned address: a subscription belongs to the worker's folder, which must not move. */
const WORKER = new URL("static/push-worker.js", document.baseURI).href;

const refusal = (detail) => new Refusal(400, { detail });

/** Why this browser cannot get notices; null if it can. */
export function whyNoNotices() {
  if (!isSecureContext) return "Notices need HTTPS, and this table is served without it.";
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    return "This browser takes no notices. On an iPhone or iPad, add this page to the Home Screen, open it there, and link it with a code.";
  }
  if (Notification.permission === "denied") {
    return "This browser blocks notices from this site. Allow them in its settings for the site.";
  }
  return null;
}

async function pushManager() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration.pushManager;
}

async function subscribe() {
  const { key } = await request("/api/push");
  const subscription = await pushManager()
    .then(async (manager) => {
      // An older one may be for another key, or may have been dropped by its push service.
      await (await manager.getSubscription())?.unsubscribe();
      return manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    })
    .catch((error) => {
      throw refusal(`This browser's push service did not take the subscription (${error.message})`);
    });
  await asDevice(ROUTE, { method: "PUT", body: subscription.toJSON() });
  device.put("endpoint", subscription.endpoint);
  await syncSeats();
}

/** Call this straight from a tap, or the browser will not ask for permission. */
export async function switchNoticesOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw refusal("Notices stay off, because the browser was not given permission.");
  }
  await subscribe();
}

export async function switchNoticesOff() {
  await asDevice(ROUTE, { method: "DELETE" });
  device.put("endpoint", undefined);
  await syncSeats();
}

export const sendTestNotice = () => asDevice(`${ROUTE}/test`, { body: {} });

/** Subscribe again if the browser or the table has dropped or changed this device's subscription. */
export async function renewNotices({ devices }) {
  try {
    if (whyNoNotices() || Notification.permission !== "granted") return await switchNoticesOff();
    const current = await (await pushManager()).getSubscription();
    const isKnown = devices.some((each) => each.this && each.notices);
    if (!isKnown || current?.endpoint !== device.get().endpoint) await subscribe();
  } catch {
    // The next visit tries again.
  }
}

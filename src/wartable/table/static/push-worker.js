/** The service worker that shows the table's notices while no tab is open. It caches nothing. */

const PAGE = new URL("../", location.href).href;

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, match } = event.data.json();
  const options = {
    body,
    icon: new URL("icon-192.png", location.href).href,
    tag: match ?? "test",
    renotify: true,
    data: match ? `#/match/${match}` : "#/",
  };
  event.waitUntil(registration.showNotification(title, options));
});

/** Show the match in a tab that has it already, or else in a new one: another may be in mid-game. */
async function show(hash) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url === PAGE + hash);
  return tab ? tab.focus() : clients.openWindow(PAGE + hash);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

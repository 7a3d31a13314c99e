// Shows Web Push notices. It has no fetch handler, so it can never serve an old build.

const HAS_ICON = new URLSearchParams(location.search).has("installed");

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, url, tag, count } = event.data.json();
  const options = { body, tag, renotify: true, icon: "/icon-192.png", data: { url } };
  const badge = HAS_ICON && navigator.setAppBadge?.(count).catch(() => {});
  event.waitUntil(Promise.all([registration.showNotification(title, options), badge]));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.url));
});

async function show(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : clients.openWindow(path));
}

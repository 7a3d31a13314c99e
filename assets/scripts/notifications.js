// Subscribing to Web Push, and the count on the home-screen icon.
import { createElement, useEffect, useState } from "react";

const SUBSCRIBE_MS = 20_000;
const BLOCKED = "To be notified, allow it in this site’s settings.";
const FAILED = "Your browser could not subscribe.";

/** What the player would need for push. Empty if they have it. */
function whatIsMissing() {
  if (!isSecureContext) return "To be notified, open this site over HTTPS.";
  if ("PushManager" in window && "serviceWorker" in navigator) return "";
  // Only Safari on an iPhone or an iPad has this property.
  if (navigator.standalone === false) return "To be notified, add this site to your Home Screen.";
  return "To be notified, use another browser.";
}

async function subscribe(applicationServerKey) {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  await navigator.serviceWorker.register(`/service-worker.js${isInstalled ? "?installed" : ""}`);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be dead, or be for the key of another database.
  await (await pushManager.getSubscription())?.unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
}

const timeout = () => new Promise((_, reject) => setTimeout(reject, SUBSCRIBE_MS));

export function NotifyButton({ serverKey, onSubscribe, ...props }) {
  const [trouble, setTrouble] = useState(whatIsMissing);
  const [isBusy, setBusy] = useState(false);
  async function onClick() {
    if (isBusy) return;
    setBusy(true);
    try {
      const permission = await Notification.requestPermission();
      if (permission === "denied") setTrouble(BLOCKED);
      if (permission !== "granted") return;
      const { endpoint, keys } = await Promise.race([subscribe(serverKey), timeout()]);
      onSubscribe(endpoint, keys.p256dh, keys.auth);
    } catch {
      setTrouble(FAILED);
    } finally {
      setBusy(false);
    }
  }
  if (trouble) return createElement("small", { key: trouble, "aria-live": "polite" }, trouble);
  return createElement(
    "button",
    { ...props, type: "button", "aria-busy": isBusy, onClick },
    "Notify me",
  );
}

export function AppBadge({ count }) {
  useEffect(() => {
    navigator.setAppBadge?.(count).catch(() => {});
  }, [count]);
  return null;
}

// Whether the server can be reached, and what to do about a page that slept.
import { useSyncExternalStore } from "react";

const FIRST_CONNECT_MS = 5000;
// A refresh and a quick reconnect both close the socket; neither deserves a notice.
const GRACE_MS = 700;

const listeners = new Set();
let lost = false;
let timer;

function setLost(value, delay = 0) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    lost = value;
    document.body.classList.toggle("is-offline", lost);
    listeners.forEach((listener) => listener());
  }, delay);
}

function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useConnectionLost = () => useSyncExternalStore(subscribe, () => lost, () => false);

export function watchConnection() {
  // Reflex reports a connection error only when a reconnect has failed, which after a
  // silent drop takes 20 s more. Its tracing hooks are told at once.
  window.__reflex_otel = {
    onSocketConnect: () => setLost(false),
    onSocketDisconnect: () => setLost(true, GRACE_MS),
  };
  setLost(true, FIRST_CONNECT_MS);

  // Back can restore a frozen page, with the fleet of a player who has left the chair.
  addEventListener("pagehide", () => (document.body.hidden = true));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

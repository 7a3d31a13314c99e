// When a tab comes back to a game, the other player may be at the screen. Only a refresh keeps the
// tab's token; with a new one, the server shows the hand-over.
import { flushSync } from "react-dom";
import { forgetClientToken } from "./reflex.js";
import { store, useStore } from "./store.js";

// Too short for two players to swap seats.
const SAME_VISIT_MS = 5000;

const hidden = store(false, { lasting: true });
export const usePageHidden = () => useStore(hidden);
export const isPageHidden = hidden.get;

export function watchHistory() {
  const arrival = performance.getEntriesByType("navigation")[0]?.type;
  const awayMs = performance.timeOrigin - sessionStorage.getItem("left-at");
  if (arrival === "back_forward" || (arrival === "navigate" && awayMs > SAME_VISIT_MS))
    forgetClientToken();

  // A page in the back/forward cache shows no fleet, and opens no socket, before it reloads.
  addEventListener("pagehide", () => {
    sessionStorage.setItem("left-at", Date.now());
    flushSync(() => hidden.set(true));
  });
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    forgetClientToken();
    location.reload();
  });
}

// Tracks whether the server can be reached, and handles pages restored by Back or Forward.
import { flushSync } from "react-dom";
import { isPosting } from "./forms.js";
import { store, useStore } from "./store.js";

const FIRST_CONNECT_MS = 5000;
// A refresh and a quick reconnect both close the socket; neither should show the notice.
const GRACE_MS = 700;

const lost = store(false, { lasting: true });
export const useConnectionLost = () => useStore(lost);

const hidden = store(false, { lasting: true });
export const usePageHidden = () => useStore(hidden);

let timer;

function setLost(value, delay = 0) {
  clearTimeout(timer);
  timer = setTimeout(() => lost.set(value), delay);
}

export function watchConnection() {
  // Reflex reports a connection error only when a reconnect has failed, which after a
  // silent drop takes 20 s more. Its tracing hooks are called at once.
  window.__reflex_otel = {
    onSocketConnect: () => setLost(false),
    onSocketDisconnect: (reason) => {
      // The server closes a socket when its session ends. A form that ended it redirects by itself.
      if (reason === "io server disconnect" && !isPosting()) location.reload();
      setLost(true, GRACE_MS);
    },
  };
  setLost(true, FIRST_CONNECT_MS);

  // After Back, or in a reopened tab, the other player may be at the screen. Dropping the tab's
  // token makes the server show the hand-over. A page in the back/forward cache is hidden, so
  // that it shows no fleet before it reloads.
  const forgetTab = () => sessionStorage.removeItem("token");
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") forgetTab();
  addEventListener("pagehide", () => flushSync(() => hidden.set(true)));
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    forgetTab();
    location.reload();
  });
}

// Tracks whether the server can be reached, and reconnects as soon as it can.
import { isPosting } from "./forms.js";
import { isPageHidden } from "./history.js";
import { serverUrl, varIn, watchSocket } from "./reflex.js";
import { store, useStore } from "./store.js";

const CONNECT_MS = 5000;
// A refresh and a quick reconnect both close the socket; neither should show the notice.
const GRACE_MS = 700;
export const OVERDUE_MS = 3000;
const CHECK_MS = 2000;
const PING_EVERY_MS = 1000;

const lost = store(false, { lasting: true });
export const useConnectionLost = () => useStore(lost);
export const isConnectionLost = lost.get;

const reconnects = store(0, { lasting: true });
/** Rises when the page has loaded again on a new socket, whose State knows nothing of the last. */
export const useReconnects = () => useStore(reconnects);

let socket, lastSocketId, lostTimer, checkTimer;
let ready = false;
let wentBack = false; // since the server was last heard
let attempts = 0; // since the page was last ready

/** Whether the server has a State for this page, which can take an action. */
export const isReady = () => ready && socket.connected;

function setLost(value, delay = 0) {
  clearTimeout(lostTimer);
  lostTimer = setTimeout(() => lost.set(value), delay);
}

function stopCheck() {
  clearTimeout(checkTimer);
  checkTimer = undefined;
}

/** Gives the socket up unless the server answers. Left alone, that would take up to 18 s. */
export function checkConnection() {
  if (!socket?.connected) return socket?.reconnect();
  socket.emit("ping");
  checkTimer ??= setTimeout(() => socket.io.engine.close(), CHECK_MS);
}

function expectAnswer() {
  checkTimer ??= setTimeout(() => {
    stopCheck();
    checkConnection();
  }, OVERDUE_MS);
}

export async function answersPing(credentials, withinMs = CONNECT_MS) {
  const signal = AbortSignal.timeout(withinMs);
  const options = { mode: "no-cors", cache: "no-store", credentials, signal };
  const response = await fetch(serverUrl("/ping"), options).catch(() => null);
  return response?.status < 500;
}

/** Firefox waits longer after each WebSocket that fails, so after one, `/ping` is asked instead. */
function untilWorthTrying() {
  if (!attempts++ && !isPageHidden()) return;
  return new Promise((resolve) => {
    let pings = 0;
    async function ping() {
      // Without cookies it avoids the page's idle connections, which a silent drop has killed too.
      // But a proxy in front may ask for its own.
      const credentials = pings++ % 2 ? "same-origin" : "omit";
      if (isPageHidden() || !(await answersPing(credentials)) || isPageHidden()) return;
      clearInterval(interval);
      resolve();
    }
    const interval = setInterval(ping, PING_EVERY_MS);
    ping();
  });
}

export function watchConnection({ onReady, onDown, onAnswer, queued }) {
  function becomeReady() {
    ready = true;
    attempts = 0;
    setLost(false);
    onReady();
  }

  function listen(created) {
    socket = created;
    lastSocketId = undefined;
    socket.io.timeout(CONNECT_MS);
    // Engine.IO leaves an attempt that has timed out open, and the browser holds the next behind it.
    socket.on("connect_error", () => socket.io.engine.transport.close());
    socket.onAny(() => {
      wentBack = false;
      stopCheck();
    });
    socket.on("answer", onAnswer);
    socket.on("event", (update) => onAnswer({ number: varIn(update, "action_done") }));
    socket.on("connect", () => {
      const isFirst = !lastSocketId;
      lastSocketId = socket.id;
      if (isFirst) becomeReady();
    });
    socket.on("reloaded", () => {
      reconnects.set(reconnects.get() + 1);
      becomeReady();
    });
    socket.on("disconnect", (reason) => {
      // The server closes a socket when its session ends. A form that ended it redirects by itself.
      if (reason === "io server disconnect" && !isPosting()) location.reload();
      if (ready) setLost(true, GRACE_MS);
      ready = false;
      stopCheck();
      onDown();
    });
  }

  watchSocket({
    onCreated: listen,
    beforeReconnect: untilWorthTrying,
    handshake: () => ({
      replaces: lastSocketId,
      has_actions: queued().some((action) => action.control),
      // The server has not seen the tab leave, or may have shown the boards to an empty chair.
      was_away: wentBack || queued().some((action) => action.fields.resend === "never"),
    }),
  });
  setLost(true, CONNECT_MS);

  // A link is no action, but its page stays blank until the server answers.
  addEventListener("click", ({ target }) => {
    if (target.closest("a[href]")) expectAnswer();
  });
  addEventListener("popstate", () => {
    wentBack = true;
    expectAnswer();
  });
  // A phone that wakes, or changes its network, has often lost the socket without knowing.
  addEventListener("online", checkConnection);
  addEventListener("visibilitychange", () => document.hidden || checkConnection());
}

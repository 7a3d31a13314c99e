// biome-ignore-all lint/plugin: these objects are Reflex's and Socket.IO's, not nodes.
// Every use of the internals of Reflex's frontend. battleship_app/web/reflex_compat/README.md says why.
import { Socket } from "socket.io-client";
import { eventLoop } from "$/utils/context-registry";
import { applyEventActions, encodeFormDataArgs, getBackendURL } from "$/utils/state";

/** One of the server's own addresses. Under `reflex run` it is on another port than the page. */
export const serverUrl = (path) => new URL(path, import.meta.env.PROD ? location : getBackendURL());

/** The next socket is then taken for that of a new tab. */
export const forgetClientToken = () => sessionStorage.removeItem("token");

/**
 * Calls `onCreated` with Reflex's socket, before it first connects. Each reconnect waits for
 * `beforeReconnect`, and each connect sends what `handshake` returns.
 */
export function watchSocket({ onCreated, beforeReconnect, handshake }) {
  const { connect } = Socket.prototype;
  const known = new WeakSet();

  function prepare(socket) {
    const { reconnect } = socket;
    let isScheduled = false;
    socket.reconnect = async () => {
      if (isScheduled || socket.connected) return;
      isScheduled = true;
      await beforeReconnect();
      isScheduled = false;
      reconnect();
    };
    known.add(socket);
    onCreated(socket);
  }

  Socket.prototype.connect = function () {
    if (!known.has(this)) prepare(this);
    this.auth = { ...this.auth, ...handshake() };
    return connect.call(this);
  };
}

/** The new value of the State var of this name, if an update from the server has one. */
export const varIn = ({ delta = {} }, name) =>
  Object.values(delta).find((vars) => `${name}_rx_state_` in vars)?.[`${name}_rx_state_`];

let addEvents;

export const redirectEvent = (path, replace) => ({ name: "_redirect", payload: { path, replace } });
export const isRedirect = ({ name }) => name === "_redirect";
const isInBrowserOnly = (event) => event.name.startsWith("_") && !isRedirect(event);

/** Hands `take` each `.temporal` event or redirect, as plain data. Reflex would not keep it. */
export function divertTemporalEvents(take) {
  function divert(given, args, shared) {
    const events = [given].flat(Infinity).filter(Boolean);
    const options = Object.assign({}, shared, ...events.map((event) => event.event_actions));
    const names = events.map((event) => event.name);
    if (!options.temporal || events.some(isInBrowserOnly)) return addEvents(given, args, shared);
    const takeAll = () => events.map(encodeFormDataArgs).forEach(take);
    return applyEventActions(takeAll, options, args, names.join());
  }

  addEvents = eventLoop.addEvents;
  Object.defineProperty(eventLoop, "addEvents", {
    get: () => divert,
    set(next) {
      addEvents = next;
    },
  });
}

/** Sends an event now, or drops it if the socket is down. */
export const sendEvent = ({ name, payload = {} }, extra) =>
  addEvents([{ name, payload, ...extra }], [], { temporal: true });

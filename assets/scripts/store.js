// A value that lives in the browser, and that components draw from.
import { useSyncExternalStore } from "react";

export function store(initial, { lasting = false } = {}) {
  const listeners = new Set();
  let value = initial;

  function subscribe(listener) {
    listeners.add(listener);
    return () => {
      listeners.delete(listener);
      if (!lasting && !listeners.size) value = initial; // its page has gone
    };
  }

  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    use: () =>
      useSyncExternalStore(
        subscribe,
        () => value,
        () => initial,
      ),
  };
}

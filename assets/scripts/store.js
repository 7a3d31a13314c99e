// A value that is kept in the browser. Components that use it re-render when it changes.
import { useSyncExternalStore } from "react";

/** Unless it is `lasting`, the value is reset when the last component that uses it unmounts. */
export function store(initial, { lasting = false } = {}) {
  const listeners = new Set();
  let value = initial;

  function subscribe(listener) {
    listeners.add(listener);
    return () => {
      listeners.delete(listener);
      if (!lasting && !listeners.size) value = initial;
    };
  }

  return {
    initial,
    subscribe,
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
  };
}

/** The store's value. With `select`, a part of it: only a change in that part re-renders. */
export function useStore({ initial, subscribe, get }, select = (value) => value) {
  return useSyncExternalStore(
    subscribe,
    () => select(get()),
    () => select(initial),
  );
}

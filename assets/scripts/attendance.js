// Whether a player is there to begin a game: the tab is in view, or was a moment ago. That moment
// lets two windows on one screen begin one.
import { useEffect, useEffectEvent } from "react";
import { store, useStore } from "./store.js";

const AWAY_AFTER_MS = 20_000;

const there = store(true, { lasting: true });

export function watchAttendance() {
  let timer;
  function follow() {
    clearTimeout(timer);
    if (document.hidden) timer = setTimeout(there.set, AWAY_AFTER_MS, false);
    else there.set(true);
  }
  document.addEventListener("visibilitychange", follow);
  follow();
}

export function Attendance({ onChange }) {
  const isThere = useStore(there);
  const report = useEffectEvent(onChange);
  useEffect(() => void report(isThere), [isThere]);
  return null;
}

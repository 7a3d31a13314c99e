// Timers count on from the server's last value by performance.now(): the system date may be wrong.
import {
  createElement,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
  useSyncExternalStore,
} from "react";
import { useConnectionLost, useReconnects } from "./connection.js";
import { OnRise } from "./effects.js";
import { Sound } from "./sound.js";
import { Text } from "./text.js";

const HURRY_SECONDS = 10;
const UNITS = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 };

/** The seconds spent `ticking` since `reading` last changed. It re-renders at each `intervalMs`. */
function useSecondsSince(reading, ticking, intervalMs) {
  const zero = useMemo(() => ({ reading }), [reading]);
  const [counted, setCounted] = useState({ from: zero, ms: 0 });
  const ms = counted.from === zero ? counted.ms : 0;
  const countedSoFar = useEffectEvent(() => ms);
  useEffect(() => {
    if (!ticking) return;
    const start = performance.now() - countedSoFar();
    const count = () => setCounted({ from: zero, ms: performance.now() - start });
    const interval = setInterval(count, intervalMs);
    return () => clearInterval(interval);
  }, [zero, ticking, intervalMs]);
  return ms / 1000;
}

function watchVisibility(changed) {
  document.addEventListener("visibilitychange", changed);
  return () => document.removeEventListener("visibilitychange", changed);
}

const useHidden = () =>
  useSyncExternalStore(
    watchVisibility,
    () => document.hidden,
    () => false,
  );

/** Such as "4:05", "1:04:05" or "2 days". */
function duration(seconds) {
  if (seconds >= UNITS.day) {
    const days = new Intl.NumberFormat([], { style: "unit", unit: "day", unitDisplay: "long" });
    return days.format(Math.floor(seconds / UNITS.day));
  }
  const pad = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${lead}:${pad(seconds % 60)}`;
}

export function Timer({
  seconds,
  pace,
  reading,
  runsOffline,
  standsWhenHidden,
  warns,
  ...attributes
}) {
  const [lost, hidden] = [useConnectionLost(), useHidden()];
  const ticking = pace !== 0 && (runsOffline || !lost) && !(standsWhenHidden && hidden);
  const now = seconds + pace * useSecondsSince(`${seconds} ${pace} ${reading}`, ticking, 250);
  const whole = Math.max(0, pace < 0 ? Math.ceil(now) : Math.round(now));
  const className =
    pace === 0 ? "is-stopped" : pace < 0 && whole <= HURRY_SECONDS ? "is-urgent" : "";
  const digits = duration(whole);
  const count = Number(className === "is-urgent");
  return [
    createElement("span", { ...attributes, key: "digits", className, translate: "no" }, digits),
    warns &&
      createElement(OnRise, { key: "warning", count }, createElement(Sound, { name: "hurry" })),
  ];
}

export function Countdown({ seconds }) {
  const left = Math.ceil(seconds - useSecondsSince(seconds, true, 100));
  return createElement(
    "p",
    { className: "countdown", role: "timer" },
    createElement("span", { key: left, translate: "no" }, left > 0 ? left : "Go!"),
    left > 0 && createElement(Sound, { key: `beep ${left}`, name: "count" }),
  );
}

// Dates are in the reader's own locale already, so they are not translated.
export function Ago({ seconds }) {
  const age = seconds + useSecondsSince(seconds, true, 30_000);
  const unit = Object.keys(UNITS).find((name) => age >= UNITS[name]);
  if (!unit) return createElement(Text, { value: "just now" });
  const value = new Intl.RelativeTimeFormat().format(-Math.floor(age / UNITS[unit]), unit);
  return createElement(Text, { value, translate: "no" });
}

export function When({ at, dateOnly }) {
  const date = new Date(at * 1000);
  const today = date.toDateString() === new Date().toDateString();
  const text = date.toLocaleString(
    undefined,
    today && !dateOnly ? { timeStyle: "short" } : { dateStyle: "medium" },
  );
  return createElement(
    "time",
    { dateTime: date.toISOString(), title: date.toLocaleString(), translate: "no" },
    text,
  );
}

export function After({ seconds, children }) {
  return useSecondsSince(seconds, true, 500) >= seconds ? children : null;
}

export function Visibility({ onChange }) {
  const report = useEffectEvent(() => onChange(!document.hidden));
  const reconnects = useReconnects();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new State takes the tab to be visible
  useEffect(() => {
    if (document.hidden) report();
    return watchVisibility(() => report());
  }, [reconnects]);
  return null;
}

export function WhenSeen({ news, latest, onSeen }) {
  const unseen = news ? `${news} ${latest}` : "";
  const reportIfVisible = useEffectEvent(() => !document.hidden && onSeen());
  useEffect(() => {
    if (!unseen) return;
    reportIfVisible();
    return watchVisibility(() => reportIfVisible());
  }, [unseen]);
  return null;
}

/** Such as "in 2 days". In the last hour it counts down. */
export function Until({ seconds }) {
  const left = seconds - useSecondsSince(seconds, true, 1000);
  if (left <= UNITS.hour) {
    const whole = Math.max(0, Math.ceil(left));
    const digits = `in ${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
    return createElement("span", { key: "last hour", translate: "no" }, digits);
  }
  const unit = left > 1.5 * UNITS.day ? "day" : "hour";
  const words = new Intl.RelativeTimeFormat("en").format(Math.round(left / UNITS[unit]), unit);
  return createElement("span", { key: words }, words);
}

/** A date of the calendar, which is the same in every time zone. */
export function CalendarDay({ date }) {
  const style = { day: "numeric", month: "short", timeZone: "UTC" };
  const words = new Date(date).toLocaleDateString(undefined, style);
  return createElement("time", { key: date, dateTime: date }, words);
}

// Which move a replay shows. Stepping sends nothing to the server.
import { createElement, useCallback, useEffect, useLayoutEffect, useState } from "react";
import { store, useStore } from "./store.js";

const PLAY_MS = 900;
const URL_DELAY_MS = 100; // Safari limits how often history.replaceState may be called
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const LIST_KEYS = { ArrowUp: -1, ArrowDown: 1 };

const current = store(0, { lasting: true });
export const useStep = () => useStore(current);

const show = (step, last) => current.set(Math.max(0, Math.min(step, last)));

function keepInUrl(step, start) {
  const timer = setTimeout(() => {
    const address = new URL(location);
    if (!/\/(review|replay)/.test(address.pathname)) return;
    if (step !== start) address.searchParams.set("move", step);
    else address.searchParams.delete("move");
    history.replaceState(history.state, "", address);
  }, URL_DELAY_MS);
  return () => clearTimeout(timer);
}

function scrollToCurrentMove() {
  const entry = document.querySelector('.moves [aria-current="step"]');
  const list = document.querySelector(".moves ol");
  if (!list) return;
  list.scrollTop = entry ? entry.offsetTop - list.clientHeight / 2 : 0;
  if (list.matches(":focus-within")) entry?.focus({ preventScroll: true });
}

function scrollToReplay() {
  const replay = document.querySelector(".replay");
  if (replay.getBoundingClientRect().top > innerHeight / 3) replay.scrollIntoView();
}

export function Stepper({ last, start = 0 }) {
  const step = useStep();
  const [playing, setPlaying] = useState(false);

  const go = useCallback(
    (to) => {
      setPlaying(false);
      show(to, last);
    },
    [last],
  );

  useLayoutEffect(() => {
    const asked = parseInt(new URL(location).searchParams.get("move"), 10);
    show(Number.isNaN(asked) ? start : asked, last);
    const onKey = (event) => {
      const { target, key } = event;
      const by = KEYS[key] ?? (target.closest(".moves") && LIST_KEYS[key]);
      const taken =
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        target.closest("input, select, dialog, .panel, .cell");
      if (!by || taken) return;
      event.preventDefault();
      go(current.get() + by);
    };
    const onClick = ({ target, detail }) => {
      if (detail && target.matches(".cell")) target.blur(); // or the arrow keys would move within the grid
      const to = target.closest("[data-goto]");
      if (!to) return;
      go(Number(to.dataset.goto));
      if (!to.closest(".moves")) scrollToReplay();
    };
    addEventListener("keydown", onKey);
    addEventListener("click", onClick);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("click", onClick);
      current.set(0);
    };
  }, [go, last, start]);

  useEffect(() => {
    scrollToCurrentMove();
    return keepInUrl(step, start);
  }, [step, start]);

  useEffect(() => {
    if (!playing) return;
    if (step === last) return setPlaying(false);
    const timer = setTimeout(show, PLAY_MS, step + 1, last);
    return () => clearTimeout(timer);
  }, [playing, step, last]);

  function togglePlay() {
    if (!playing) show(step === last ? 0 : step + 1, last);
    setPlaying(!playing);
  }

  const button = (label, sign, onClick, kind = "plain") =>
    createElement(
      "button",
      {
        type: "button",
        className: `button button-${kind}`,
        "aria-label": label,
        title: label,
        onClick,
      },
      sign,
    );

  return createElement(
    "div",
    { className: "stepper", role: "group", "aria-label": "Replay" },
    button("First move", "«", () => go(0)),
    button("Previous move", "‹", () => go(current.get() - 1)),
    button(playing ? "Pause" : "Play", playing ? "Pause" : "Play", togglePlay, "primary"),
    button("Next move", "›", () => go(current.get() + 1)),
    button("Last move", "»", () => go(last)),
    createElement("input", {
      type: "range",
      min: 0,
      max: last,
      value: step,
      "aria-label": "Move",
      onChange: ({ target }) => go(Number(target.value)),
    }),
    createElement("span", null, `${step} of ${last}`),
  );
}

// A button that opens a part of the page. The stylesheets show that part by its `aria-expanded`.
import { createElement, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

const partOf = (button) => document.getElementById(button.getAttribute("aria-controls"));

/** A popup closes on Escape, on a click outside it, and on one in a `data-closes-popup`. */
function closeOnDismissal(button, close) {
  const popup = partOf(button);

  function dismiss() {
    if (popup?.contains(document.activeElement)) button.focus();
    close();
  }
  function onClick({ target }) {
    if (button.contains(target) || target.closest("dialog")) return;
    if (!popup?.contains(target) || target.closest("[data-closes-popup]")) dismiss();
  }
  function onKey({ key }) {
    if (key === "Escape" && !document.querySelector("dialog[open]")) dismiss();
  }

  const listening = new AbortController();
  // Before a dialog opens, so that it gives the focus back to the button.
  addEventListener("click", onClick, { capture: true, signal: listening.signal });
  addEventListener("keydown", onKey, { signal: listening.signal });
  return () => listening.abort();
}

/** It opens by itself whenever `opensWhen` becomes true, and closes when `closesAfter` rises. */
export function Disclosure({
  opensWhen = false,
  closesAfter = 0,
  isPopup = false,
  scrollsToPart = false,
  ...props
}) {
  const ref = useRef();
  const [isOpen, setOpen] = useState(opensWhen);

  useEffect(() => {
    if (opensWhen) setOpen(true);
  }, [opensWhen]);

  useEffect(() => {
    if (!closesAfter) return;
    setOpen(false);
    ref.current.focus();
  }, [closesAfter]);

  useEffect(() => {
    if (isOpen && isPopup) return closeOnDismissal(ref.current, () => setOpen(false));
  }, [isOpen, isPopup]);

  function onClick() {
    flushSync(() => setOpen(!isOpen));
    if (!isOpen && scrollsToPart) partOf(ref.current).scrollIntoView({ block: "nearest" });
  }
  return createElement("button", {
    ...props,
    ref,
    type: "button",
    "aria-expanded": isOpen,
    onClick,
  });
}

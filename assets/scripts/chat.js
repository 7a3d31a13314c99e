// Counts the opponent's messages that this tab has not had in view, for the Chat button's badge.
import { createElement, useEffect, useRef, useState } from "react";
import { store, useStore } from "./store.js";

const STORED_AS = "chat read to";

const unread = store(0, { lasting: true });
export const useUnreadChat = () => useStore(unread);

/** It goes inside the chat. `received` are the ids of the opponent's messages, which only rise. */
export function ReadMarker({ received }) {
  const ref = useRef();
  const [inView, setInView] = useState(false);

  useEffect(() => {
    const observer = new IntersectionObserver((seen) => setInView(seen.at(-1).isIntersecting));
    observer.observe(ref.current.parentNode);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (inView && received.length) sessionStorage.setItem(STORED_AS, received.at(-1));
    const readTo = Number(sessionStorage.getItem(STORED_AS));
    unread.set(received.filter((id) => id > readTo).length);
  }, [received, inView]);

  return createElement("span", { ref, hidden: true });
}

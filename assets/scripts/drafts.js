// A half-written message survives a reconnect or a rematch, and a refused one is put back.
import { createElement, useLayoutEffect, useRef } from "react";

const drafts = new Map(); // by recipient

/** An uncontrolled input. Neither a draft nor `unsent` replaces text that is already in it. */
export function DraftInput({ recipient, unsent, ...props }) {
  const ref = useRef();
  const lastUnsent = useRef(unsent); // one from before this input was mounted is out of date

  useLayoutEffect(() => {
    const input = ref.current;
    const { form } = input;
    const forget = () => drafts.delete(recipient);
    input.value ||= drafts.get(recipient) ?? "";
    form.addEventListener("submit", forget);
    return () => form.removeEventListener("submit", forget);
  }, [recipient]);

  useLayoutEffect(() => {
    if (unsent !== lastUnsent.current) ref.current.value ||= unsent;
    lastUnsent.current = unsent;
  }, [unsent]);

  const onInput = ({ target }) => drafts.set(recipient, target.value);
  return createElement("input", { ...props, ref, onInput });
}

// Shows the actions in the outbox as pending, and reports by name those that were refused late.
import { createElement, useId } from "react";
import { answerListeners, outbox, overdue } from "./outbox.js";
import { store, useStore } from "./store.js";

const LEAST_SHOWN_MS = 4000;
const MOST_REPORTED = 3;

export const useOverdue = () => useStore(overdue);

/** Whether an action waits whose control passes the test. */
export const usePending = (test) =>
  useStore(outbox, (actions) => actions.some(({ control }) => control && test(control)));

export const useCellPending = () => usePending((control) => control.matches(".cell"));

/** For a control that cannot show it itself, such as a list of options or a dragged ship. */
export const usePageBusy = () => usePending((control) => !control.matches(".cell, [data-control]"));

export function Button(props) {
  const id = useId();
  const pending = usePending((control) => control.dataset.control === id);
  const marks = pending && { "data-pending": "", "aria-busy": true };
  return createElement("button", { type: "button", ...props, ...marks, "data-control": id });
}

const refusals = store([], { lasting: true }); // { name, reason }

function report(refused) {
  const names = refused.slice(-MOST_REPORTED).map(({ name }) => name);
  if (refused.length > MOST_REPORTED) names.push(`${refused.length - MOST_REPORTED} more`);
  const reasons = new Set(refused.slice(-MOST_REPORTED).map(({ reason }) => reason));
  const listed = new Intl.ListFormat("en-GB").format(names);
  return `${listed} did not go through. ${[...reasons].join(" ")}`;
}

export const useLateRefusals = () =>
  useStore(refusals, (refused) => (refused.length ? report(refused) : ""));

/** By then the player has stopped watching for the result, so it stays up until their next click. */
export function reportLateRefusals() {
  let shownAt = 0;
  answerListeners.add(({ fields: { name }, isLate, withdrawn, control }, reason) => {
    const wasCancelled = withdrawn && control;
    if (!reason || !name || wasCancelled || !(isLate || refusals.get().length)) return;
    shownAt = performance.now();
    refusals.set([...refusals.get(), { name: shortened(name), reason }]);
  });
  addEventListener("click", () => performance.now() - shownAt > LEAST_SHOWN_MS && refusals.set([]));
}

const shortened = (name) => ([...name].length > 32 ? `${[...name].slice(0, 30).join("")}…”` : name);

// data-opens="name" opens the dialog of that name. data-closes closes the one it is in: at once, or
// if the button asks something of the server, when that has answered.
import { createElement, useRef } from "react";
import { useConnectionLost } from "./connection.js";
import { answerListeners, outbox, withdrawActionsIn } from "./outbox.js";
import { useOverdue, usePending } from "./pending.js";

const close = (control) => control?.closest("[data-closes]")?.closest("dialog")?.close();

export function watchDialogs() {
  addEventListener("click", ({ target }) => {
    const name = target.closest("[data-opens]")?.dataset.opens;
    if (name) document.querySelector(`[data-dialog="${name}"]`).showModal();
    const button = target.closest("[data-closes]");
    const asks =
      button?.type === "submit" || outbox.get().some(({ control }) => control === button);
    if (!asks) close(button);
    if (button?.matches("[data-cancels]")) button.form?.reset();
  });
  addEventListener("cancel", ({ target }) => target.querySelector("form")?.reset(), true);
  addEventListener(
    "close",
    ({ target }) => target.querySelector("[data-cancels]") && withdrawActionsIn(target),
    true,
  );
  answerListeners.add(({ control, withdrawn }) => withdrawn || close(control));
}

/** A dialog covers the page's own notice. */
export function DialogWait() {
  const ref = useRef();
  const pending = usePending((control) => ref.current?.closest("dialog").contains(control));
  const [lost, overdue] = [useConnectionLost(), useOverdue()];
  const why = lost ? "the connection is down" : "the server has not answered";
  const text = pending && (lost || overdue) ? `Not done yet: ${why}. Still trying…` : "";
  return createElement("p", { ref, className: "dialog-wait", "aria-live": "polite" }, text);
}

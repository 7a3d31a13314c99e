// The lobby's choices, as changed since it loaded. They are kept in the URL too, so that they
// survive a refresh and can be bookmarked.
import { createElement } from "react";
import { flushSync } from "react-dom";
import { store, useStore } from "./store.js";

const changedChoices = store({});
export const useChangedChoices = () => useStore(changedChoices);

const pressedButton = store("");
export const usePressedButton = () => useStore(pressedButton);

const rulesOpen = store(false);
export const useRulesOpen = () => useStore(rulesOpen);

export function RulesButton(props) {
  const open = useRulesOpen();
  function onClick({ currentTarget: { form } }) {
    flushSync(() => rulesOpen.set(!open));
    form.querySelector(".button-primary").scrollIntoView({ block: "nearest" });
  }
  return createElement("button", { ...props, type: "button", "aria-expanded": open, onClick });
}

export function watchChoices() {
  // Reflex sends a form without the button that was pressed, so a hidden field carries it.
  // That field must be rendered before Reflex's own listener reads the form.
  addEventListener(
    "submit",
    ({ target, submitter }) => {
      if (target.matches(".new-game")) flushSync(() => pressedButton.set(submitter?.value ?? ""));
    },
    true,
  );

  addEventListener("change", ({ target }) => {
    if (!target.matches(".new-game .choice input")) return;
    // Another game has other choices, which must be rendered before they are read.
    flushSync(() => changedChoices.set({ ...changedChoices.get(), [target.name]: target.value }));
    const chosen = target.form.querySelectorAll(':checked:not([data-default="true"])');
    const address = new URL(location);
    address.search = new URLSearchParams([...chosen].map(({ name, value }) => [name, value]));
    history.replaceState(history.state, "", address);
  });
}

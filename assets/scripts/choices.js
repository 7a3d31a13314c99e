// A form's choices, as changed since it loaded. They are kept in the URL too, so that they
// survive a refresh and can be bookmarked.
import { createElement } from "react";
import { flushSync } from "react-dom";
import { store, useStore } from "./store.js";

const changedChoices = store({});
export const useChangedChoices = () => useStore(changedChoices);

const pressedButton = store("");
export const usePressedButton = () => useStore(pressedButton);

const rulesOpen = store(null);
// A link to an own fleet shows it.
const isOpen = (open) =>
  open ?? (typeof location !== "undefined" && /rules=custom/i.test(location.search));
export const useRulesOpen = () => useStore(rulesOpen, isOpen);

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
    if (!target.matches(":is(.new-game, .new-contest) .choice input")) return;
    const { form, name, value } = target;
    const last = changedChoices.get()[name];
    const before = form.querySelector(
      `[name="${name}"]${last ? `[value="${last}"]` : "[checked]"}`,
    );
    choose(form, { [name]: value });
    const option = (each, which) => form.querySelector(`[name="${each}"]${which}`);
    for (const each in impliedBy(before)) option(each, '[data-default="true"]')?.click();
    for (const [each, to] of Object.entries(impliedBy(target)))
      option(each, `[value="${to}"]`)?.click();
  });
}

const impliedBy = (input) => JSON.parse(input?.dataset.implies ?? "{}");

export function choose(form, values) {
  // Another game has other choices, which must be rendered before they are read.
  flushSync(() => changedChoices.set({ ...changedChoices.get(), ...values }));
  const implied = impliedBy(form.querySelector(":checked[data-implies]"));
  const differs = ({ name, value, dataset }) =>
    name in implied ? value !== implied[name] : dataset.default !== "true";
  const fields = [...form.querySelectorAll(".choice :checked, [data-in-address]")].filter(differs);
  const query = new URLSearchParams(fields.map(({ name, value }) => [name, value]));
  const address = new URL(location);
  address.search = String(query).replaceAll("%2C", ",");
  history.replaceState(history.state, "", address);
}

// A form's choices, as changed since it loaded. They are kept in the URL too, so that they
// survive a refresh and can be bookmarked.
import { flushSync } from "react-dom";
import { store, useStore } from "./store.js";

const changedChoices = store({});
export const useChangedChoices = () => useStore(changedChoices);

/** For each form: the values that an option has replaced with those that it implies. */
const replaced = new WeakMap();

export function watchChoices() {
  // An old link has bare commas in its fleet, and may be shared again from the address bar.
  if (location.search.includes(",")) {
    history.replaceState(history.state, "", `?${new URLSearchParams(location.search)}`);
  }
  addEventListener("change", ({ target }) => {
    if (!target.matches(":is(.new-game, .new-contest) .choice input")) return;
    const { form, name, value } = target;
    const last = changedChoices.get()[name];
    const before = form.querySelector(
      `[name="${name}"]${last ? `[value="${last}"]` : "[checked]"}`,
    );
    // These go back first, or they would count as the player's own choices for a moment.
    for (const [each, implied] of Object.entries(impliedBy(before))) {
      if (form.elements[each]?.value === implied) pick(form, each, replaced.get(form)?.[each]);
    }
    choose(form, { [name]: value });
    for (const [each, implied] of Object.entries(impliedBy(target))) {
      replaced.set(form, { ...replaced.get(form), [each]: form.elements[each]?.value });
      pick(form, each, implied);
    }
  });

  addEventListener("click", ({ target }) => {
    const button = target.closest("[data-picks]");
    if (!button) return;
    const [name, value] = button.dataset.picks.split(" ");
    const implied = impliedBy(button.form.querySelector(":checked[data-implies]"));
    pick(button.form, name, button.matches('[aria-pressed="true"]') ? implied[name] : value);
  });
  // Opened rules push the form's button down.
  addEventListener("click", ({ target }) => {
    const form = target.closest('.rules-line [aria-expanded="true"]')?.form;
    form?.querySelector('[type="submit"]').scrollIntoView({ block: "nearest" });
  });
}

const impliedBy = (input) => JSON.parse(input?.dataset.implies ?? "{}");

/** Checks a radio button, as a player would. With no value, the default one. */
export function pick(form, name, value) {
  const which = value ? `[value="${value}"]` : '[data-default="true"]';
  form.querySelector(`[name="${name}"]${which}`)?.click();
}

export function choose(form, values) {
  // Another game has other choices, which must be rendered before they are read.
  flushSync(() => changedChoices.set({ ...changedChoices.get(), ...values }));
  const implied = impliedBy(form.querySelector(":checked[data-implies]"));
  const differs = ({ name, value, dataset }) =>
    name in implied ? value !== implied[name] : dataset.default !== "true";
  const fields = [...form.querySelectorAll(".choice :checked, [data-in-address]")].filter(differs);
  const address = new URL(location);
  // It escapes a fleet's commas, at which a chat would end the link.
  address.search = new URLSearchParams(fields.map(({ name, value }) => [name, value]));
  history.replaceState(history.state, "", address);
}

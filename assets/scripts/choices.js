// The address follows the lobby's choices, so a refresh keeps them and they can be bookmarked.
import { store } from "./store.js";

const switchedGame = store("");
export const useSwitchedGame = switchedGame.use;

export function followChoices() {
  // Reflex sends a form without the button that was pressed.
  addEventListener(
    "submit",
    ({ target, submitter }) => {
      if (target.matches(".new-game")) target.elements.button.value = submitter?.value ?? "";
    },
    true,
  );

  addEventListener("change", ({ target }) => {
    if (!target.matches(".new-game .choice input")) return;
    const address = new URL(location);
    if (target.name === "game") {
      address.search = ""; // its choices start afresh
      switchedGame.set(target.value);
    }
    if (target.dataset.default === "true") address.searchParams.delete(target.name);
    else address.searchParams.set(target.name, target.value);
    history.replaceState(history.state, "", address);
  });
}

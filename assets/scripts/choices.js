// Keeps the lobby's choices in the URL, so that they survive a refresh and can be bookmarked.
import { flushSync } from "react-dom";
import { store, useStore } from "./store.js";

const switchedGame = store("");
export const useSwitchedGame = () => useStore(switchedGame);

const pressedButton = store("");
export const usePressedButton = () => useStore(pressedButton);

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
    const address = new URL(location);
    if (target.name === "game") {
      address.search = ""; // the other game starts from its defaults
      switchedGame.set(target.value);
    }
    if (target.dataset.default === "true") address.searchParams.delete(target.name);
    else address.searchParams.set(target.name, target.value);
    history.replaceState(history.state, "", address);
  });
}

// A double click or a held key is one intention. Its tail must not act on the next screen.
import { currentScreen } from "./focus.js";

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function dropRepeats() {
  let first = {};

  addEventListener(
    "click",
    (event) => {
      const control = event.target.closest("button, a");
      const tail = control === first.control || currentScreen() !== first.screen;
      if (event.detail > 1 && tail) drop(event);
      else first = { control, screen: currentScreen() };
    },
    true,
  );

  addEventListener(
    "keydown",
    (event) => {
      const presses = event.key === "Enter" || event.key === " ";
      if (event.repeat && presses && event.target.closest("button, a, h1")) drop(event);
    },
    true,
  );
}

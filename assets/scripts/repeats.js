// A double click or a held key counts once, so that its repeats cannot act on the next screen.
import { currentScreen } from "./focus.js";

// Here a second click has a meaning: turn a ship, shuffle again, or step on in a replay.
const REPEATABLE = ".placing :is(.cell, .button-plain), .stepper .button-plain";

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
      const view = `${currentScreen()} ${document.querySelector("dialog[open]")?.dataset.dialog}`;
      // In a panel the first click may put another button under the pointer.
      const again = first.inPanel || (control === first.control && !control?.matches(REPEATABLE));
      if (event.detail > 1 && (view !== first.view || (control && again))) drop(event);
      else first = { control, view, inPanel: Boolean(control?.closest(".panel")) };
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

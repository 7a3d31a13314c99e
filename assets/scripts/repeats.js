// A double click or a held key is one intention. Its tail must not act on the next screen.
import { currentScreen } from "./focus.js";

// While placing, a second click turns a ship or deals again. placer.js drops its own repeats.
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
      const scene = `${currentScreen()} ${document.querySelector("dialog[open]")?.dataset.dialog}`;
      // In a panel the first click may put another button under the pointer.
      const again = first.inPanel || (control === first.control && !control?.matches(REPEATABLE));
      if (event.detail > 1 && (scene !== first.scene || (control && again))) drop(event);
      else first = { control, scene, inPanel: Boolean(control?.closest(".panel")) };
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

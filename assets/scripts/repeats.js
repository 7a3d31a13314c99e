// A double click or a held key counts once, so that its repeats cannot act on the next screen.
import { currentScreen } from "./focus.js";

// Here a second click has a meaning: turn a ship, shuffle again, add another, or step on.
const REPEATABLE =
  ".placing :is(.cell, .button-plain), .editor-tools .button, .stepper .button-plain";

// A child's double tap is slower than a browser's, and a finger is less exact than a mouse.
const SLOW_REPEAT_MS = 700;
const SAME_SPOT_PIXELS = { touch: 20, other: 2 };

/** Whether a press in a game is repeated on the spot, where another control has since appeared. */
function isSlowRepeat(first, { timeStamp, clientX, clientY, pointerType, detail }) {
  if (!first.inGame || !detail || timeStamp - first.timeStamp > SLOW_REPEAT_MS) return false;
  const moved = Math.hypot(clientX - first.clientX, clientY - first.clientY);
  return moved <= (SAME_SPOT_PIXELS[pointerType] ?? SAME_SPOT_PIXELS.other);
}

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
      const isDouble = event.detail > 1 && (view !== first.view || (control && again));
      const onNewControl = view !== first.view && control !== first.control;
      if (isDouble || (onNewControl && isSlowRepeat(first, event))) return drop(event);
      const { timeStamp, clientX, clientY } = event;
      const [inPanel, inGame] = [".panel", ".game-screen"].map((area) => control?.closest(area));
      first = { control, view, inPanel, inGame, timeStamp, clientX, clientY };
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

// While an input method composes a word, Escape, Enter and the arrows are its keys and not ours.

// Safari ends the composition before the last keydown, and marks that one only by this code.
const COMPOSING = 229;

export function ignoreComposingKeys() {
  addEventListener(
    "keydown",
    (event) => {
      const isComposing = event.isComposing || event.keyCode === COMPOSING;
      if (isComposing && event.target.matches("input, textarea")) event.stopImmediatePropagation();
    },
    true,
  );
}

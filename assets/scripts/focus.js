// Focuses each new screen's heading: a screen reader reads it, and Enter does nothing there.

export const currentScreen = () => document.querySelector("[data-screen]")?.dataset.screen;

export function focusNewScreens() {
  let shown = currentScreen();
  new MutationObserver(() => {
    if (shown === currentScreen()) return;
    shown = currentScreen();
    if (document.querySelector("dialog[open], .composer:focus-within, .panel:focus-within")) return;
    document.querySelector("[data-screen] h1")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-screen"] });

  // The Fire button is about to be disabled, which would drop the focus.
  addEventListener("click", ({ target }) => {
    const grid = target.closest("[data-fires]")?.closest(".board");
    grid?.querySelector('.cell[tabindex="0"]').focus({ preventScroll: true });
  });
}

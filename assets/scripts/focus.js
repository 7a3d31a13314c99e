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

  keepFocusOnPage();

  // The Fire button is about to be disabled, which would drop the focus.
  addEventListener("click", ({ target }) => {
    const grid = target.closest("[data-fires]")?.closest(".board");
    grid?.querySelector('.cell[tabindex="0"]').focus({ preventScroll: true });
  });
}

/** If the focused element is removed or disabled, the nearest heading takes over. */
function keepFocusOnPage() {
  let focused, area;
  addEventListener("focusin", ({ target }) => {
    focused = target;
    // A dialog counts as a part of whatever opened it.
    if (!target.closest?.("dialog")) area = target.closest?.(".card, .panel");
  });
  new MutationObserver(() => {
    const isGone = focused && (!focused.isConnected || focused.disabled);
    if (!isGone || ![document.body, focused].includes(document.activeElement)) return;
    const heading = area?.isConnected && area.querySelector("h2[tabindex]");
    (heading || document.querySelector("[data-screen] h1"))?.focus({ preventScroll: true });
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}

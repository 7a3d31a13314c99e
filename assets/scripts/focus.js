// Each new screen starts at its heading: a screen reader reads it, and Enter does nothing there.

export function currentScreen() {
  const { phase = "", seat = "" } = document.querySelector("[data-phase]")?.dataset ?? {};
  return `${phase} ${seat}`;
}

export function followScreens() {
  let shown = currentScreen();
  new MutationObserver(() => {
    if (shown === currentScreen()) return;
    shown = currentScreen();
    if (document.querySelector("dialog[open]")) return;
    document.querySelector("[data-phase] h1")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-phase", "data-seat"] });
}

// The focus follows a panel as it opens, and goes back to its button as it closes.

const currentPanel = () => document.querySelector("[data-panel]");

export function followPanels() {
  let shown, focused;
  addEventListener("focusin", ({ target }) => (focused = target.closest?.(".panel") && target));
  new MutationObserver(() => {
    const panel = currentPanel();
    const before = shown;
    shown = panel?.dataset.panel;
    if (shown === before) {
      // The button that had the focus has been answered, and is gone.
      if (focused && !focused.isConnected && document.activeElement === document.body)
        panel?.querySelector("h2").focus();
      return;
    }
    if (panel) return (panel.querySelector(".composer input") ?? panel.querySelector("h2")).focus();
    if (document.activeElement !== document.body) return;
    document.querySelector(`[data-opener="${before === "chat" ? "social" : before}"]`)?.focus();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-panel"] });

  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    currentPanel()?.querySelector("header button:last-child").click();
  });
}

// Moves the focus into a panel when it opens, and back to its button when it closes.

const currentPanel = () => document.querySelector("[data-panel]");

export function watchPanels() {
  let shown;
  new MutationObserver(() => {
    const panel = currentPanel();
    const before = shown;
    shown = panel?.dataset.panel;
    if (shown === before) return;
    if (panel) return (panel.querySelector(".composer input") ?? panel.querySelector("h2")).focus();
    if (document.activeElement !== document.body) return;
    document.querySelector(`[data-opener="${before === "chat" ? "social" : before}"]`)?.focus();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-panel"] });

  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    currentPanel()?.querySelector("header button:last-child").click();
  });
}

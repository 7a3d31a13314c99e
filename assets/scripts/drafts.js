// A half-written message outlasts a reconnect or a rematch, and a refused one comes back.

const drafts = new Map();
const filled = new WeakSet();

export function keepDrafts() {
  addEventListener("input", ({ target }) => {
    if (target.dataset.draftTo) drafts.set(target.dataset.draftTo, target.value);
  });
  addEventListener("submit", ({ target }) =>
    drafts.delete(target.elements.message?.dataset.draftTo),
  );

  new MutationObserver((changes) => {
    for (const { type, target } of changes) {
      if (type === "attributes") target.value ||= target.dataset.unsent;
    }
    for (const field of document.querySelectorAll("[data-draft-to]")) {
      if (!filled.has(field)) field.value ||= drafts.get(field.dataset.draftTo) ?? "";
      filled.add(field);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-unsent"] });
}

// A grid is one tab stop; the arrow keys move within it. Its labels light up with the cross-hair.

const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const indexOf = (element) => [...element.parentNode.children].indexOf(element);
const childAt = (parent, index) =>
  parent.children[Math.max(0, Math.min(index, parent.children.length - 1))];

export const placeOf = (cell) => [indexOf(cell.parentNode), indexOf(cell)];

function moveFocus(event) {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  let next;
  if (event.target.matches(".cell")) {
    const row = event.target.parentNode;
    next = childAt(
      childAt(row.parentNode, indexOf(row) + step[0]),
      indexOf(event.target) + step[1],
    );
  } else if (event.key.startsWith("Arrow") && event.target.matches("h1, body")) {
    next = document.querySelector('[data-armed="true"] .cell[tabindex="0"]');
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function moveTabStop({ target }) {
  if (!target.matches?.(".cell")) return;
  for (const stop of target.closest(".grid").querySelectorAll('[tabindex="0"]')) stop.tabIndex = -1;
  target.tabIndex = 0;
}

function lightLabels({ target, type, pointerType }) {
  if (type === "focusin" && !target.matches(":focus-visible")) return;
  for (const label of document.querySelectorAll(".axis .is-lit")) label.classList.remove("is-lit");
  for (const cell of document.querySelectorAll("[data-lit]")) cell.removeAttribute("data-lit");
  if (!target.matches?.(".cell") || pointerType === "touch") return;
  for (const row of target.closest(".grid").children)
    row.children[indexOf(target)].dataset.lit = "";
  const [letters, numbers] = target.closest(".board").querySelectorAll(".axis");
  letters.children[indexOf(target)].classList.add("is-lit");
  numbers.children[indexOf(target.parentNode)].classList.add("is-lit");
}

export function steerBoards() {
  addEventListener("keydown", moveFocus);
  addEventListener("focusin", moveTabStop);
  addEventListener("focusin", lightLabels);
  addEventListener("pointerover", lightLabels);
}

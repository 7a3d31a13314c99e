// A grid is one tab stop, and the arrow keys move within it. The column and the labels of the cell
// under the pointer or the keyboard focus are highlighted.
import { cloneElement, createContext, createElement, useContext, useRef, useState } from "react";
import { outbox } from "./outbox.js";
import { store, useStore } from "./store.js";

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

const highlight = store(null); // { grid, row, column }

function moveHighlight({ target, type, pointerType }) {
  if (type === "focusin" && !target.matches(":focus-visible")) return;
  if (!target.matches?.(".cell") || pointerType === "touch") return highlight.set(null);
  const [row, column] = placeOf(target);
  highlight.set({ grid: target.closest(".grid"), row, column });
}

const GridContext = createContext();

export function Grid(props) {
  const [grid] = useState(() => ({ ref: { current: null }, lastFocused: store(null) }));
  const onFocus = ({ target }) => target.matches(".cell") && grid.lastFocused.set(placeOf(target));
  return createElement(
    GridContext,
    { value: grid },
    createElement("div", { ...props, ref: grid.ref, role: "grid", onFocus }),
  );
}

/**
 * Marks its pending cells and the one in the highlighted column, and moves the tab stop to the cell focused last.
 * React skips the other cells, whose elements are unchanged. A component for each cell would be
 * simpler, but makes every move slower to paint.
 */
export function Row({ row, children }) {
  const { ref, lastFocused } = useContext(GridContext);
  const litColumn = useStore(highlight, (at) => (at && at.grid === ref.current ? at.column : -1));
  // -1 if the tab stop is in another row; null until the grid has had the focus.
  const tabStop = useStore(lastFocused, (at) => at && (at[0] === row ? at[1] : -1));
  const pendingColumns = useStore(outbox, (actions) =>
    actions
      .filter(({ control }) => control && control.parentNode === ref.current?.children[row])
      .reduce((bits, { control }) => bits | (1 << indexOf(control)), 0),
  );
  const cells = children.map((cell, column) => {
    const isTabStop = tabStop === null ? cell.props.tabIndex === 0 : column === tabStop;
    const tabIndex = isTabStop ? 0 : -1;
    const lit = column === litColumn && { "data-lit": "" };
    const pending = pendingColumns & (1 << column) && { "data-pending": "", "aria-busy": true };
    const isPlain = !lit && !pending && tabIndex === cell.props.tabIndex;
    return isPlain ? cell : cloneElement(cell, { tabIndex, ...lit, ...pending });
  });
  return createElement("div", { role: "row", className: "row" }, cells);
}

/** The `count` labels of a board's columns (`kind` is "letters") or rows ("numbers"). */
export function Axis({ kind, count }) {
  const ref = useRef();
  const lit = useStore(highlight, (at) => {
    if (!at || !ref.current?.closest(".board").contains(at.grid)) return -1;
    return kind === "letters" ? at.column : at.row;
  });
  const labels = Array.from({ length: count }, (_, index) =>
    createElement(
      "span",
      { key: index, className: index === lit ? "is-lit" : undefined },
      kind === "letters" ? String.fromCharCode(65 + index) : index + 1,
    ),
  );
  return createElement(
    "div",
    { ref, className: `axis axis-${kind}`, "aria-hidden": true, translate: "no" },
    labels,
  );
}

export function watchBoards() {
  addEventListener("keydown", moveFocus);
  addEventListener("focusin", moveHighlight);
  addEventListener("pointerover", moveHighlight);
}

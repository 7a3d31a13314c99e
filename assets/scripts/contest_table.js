// The page's copy of a contest's table. The server sends edits to it: see table_rows.py.
import { createElement, useEffectEvent, useLayoutEffect, useRef } from "react";
import { store, useStore } from "./store.js";

const table = store({ version: "", rows: [], places: [] });

export const useTableRows = () => useStore(table, ({ rows }) => rows);
export const useTablePlaces = () => useStore(table, ({ places }) => places);

function edited(copy, edits) {
  const rows = [...copy.rows];
  for (const [start, deleted, inserted] of edits.splices) rows.splice(start, deleted, ...inserted);
  return { version: edits.new_version, rows, places: edits.places ?? copy.places };
}

/** React skips an update if the next one comes before it has drawn. Then `onMissed` is called. */
export function TableEditor({ edits, onMissed }) {
  const reportMissed = useEffectEvent(() => onMissed());
  useLayoutEffect(() => {
    const copy = edits.old_version ? table.get() : table.initial;
    if (!edits.new_version || edits.new_version === copy.version) return;
    if (edits.old_version === copy.version) table.set(edited(copy, edits));
    else reportMissed();
  }, [edits]);
  return null;
}

const SLIDE = { duration: 600, easing: "ease-in-out" };

export function MovingList(props) {
  useTableRows(); // so that it is drawn again with its rows
  const list = useRef();
  const places = useRef(new WeakMap());
  useLayoutEffect(() => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const rows = [...list.current.children].map((row) => [row, row.offsetLeft, row.offsetTop]);
    for (const [row, left, top] of rows) {
      const [oldLeft, oldTop] = places.current.get(row) ?? [left, top];
      places.current.set(row, [left, top]);
      if (oldLeft !== left || oldTop !== top) {
        row.animate({ translate: [`${oldLeft - left}px ${oldTop - top}px`, "0 0"] }, SLIDE);
      }
    }
  });
  return createElement("ol", { ...props, ref: list });
}

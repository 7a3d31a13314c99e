// The page's copy of a contest's table. The server sends edits to it: see table_rows.py.
import { useEffectEvent, useLayoutEffect } from "react";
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

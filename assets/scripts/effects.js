// Effects and sounds belong to what happens while the page is open, so a refresh replays nothing.
import { createElement, Fragment, useState } from "react";

/**
 * Mounts its children anew each time that `count` rises to `at` or past it. They stay for as long
 * as `at` does.
 */
export function OnRise({ count, at = count, children }) {
  const [seen, setSeen] = useState({ count, shown: null });
  if (count !== seen.count) {
    const isNews = count > seen.count && at > seen.count;
    setSeen({ count, shown: isNews ? at : seen.shown });
  } else if (seen.shown !== null && seen.shown !== at) {
    setSeen({ count, shown: null });
  }
  return seen.shown === at ? createElement(Fragment, { key: at }, children) : null;
}

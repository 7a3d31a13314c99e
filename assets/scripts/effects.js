// An effect or a sound plays once, so a refresh replays nothing.
import { createElement, Fragment, useState } from "react";

/**
 * Mounts its children anew each time that `count` rises to `at` or past it. They stay for as long
 * as `at` does. Each new `since` of 0 or more makes it take that as the count that it saw last.
 */
export function OnRise({ count, at = count, since = -1, children }) {
  const [seen, setSeen] = useState({ count, since: -1, shown: null, rises: 0 });
  if (since !== seen.since) {
    setSeen({ ...seen, since, count: since < 0 ? seen.count : since });
  } else if (count > seen.count && at > seen.count) {
    setSeen({ count, since, shown: at, rises: seen.rises + 1 });
  } else if (count !== seen.count) {
    setSeen({ ...seen, count });
  } else if (seen.shown !== null && seen.shown !== at) {
    setSeen({ ...seen, shown: null });
  }
  return seen.shown === at ? createElement(Fragment, { key: seen.rises }, children) : null;
}

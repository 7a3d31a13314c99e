// Going to another page loads its scripts. After a silent drop, the browser asks for them on its
// dead connections, and would wait for minutes.
import { useEffect, useState } from "react";
import { useNavigation } from "react-router";
import { answersPing, OVERDUE_MS } from "./connection.js";

const CONNECTIONS_TO_A_HOST = 6;
const RETRY_MS = 1000;

/** A request that is given up takes its connection with it. */
async function dropDeadConnections() {
  const pings = Array.from({ length: CONNECTIONS_TO_A_HOST }, () =>
    answersPing("same-origin", OVERDUE_MS),
  );
  return (await Promise.all(pings)).every(Boolean);
}

/** True while the next page is late. That page is loaded afresh once the server can be reached. */
export function usePageOverdue() {
  const { location: next } = useNavigation();
  const address = next && next.pathname + next.search;
  const [late, setLate] = useState();

  useEffect(() => {
    if (!address) return;
    let isWanted = true;

    async function loadAfresh() {
      setLate(address);
      const canReach = await dropDeadConnections();
      if (!isWanted) return;
      if (canReach) location.assign(address);
      else timer = setTimeout(loadAfresh, RETRY_MS);
    }

    let timer = setTimeout(loadAfresh, OVERDUE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      setLate(undefined);
    };
  }, [address]);

  return Boolean(late);
}

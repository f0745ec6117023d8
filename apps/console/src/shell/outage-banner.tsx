import { Unplug } from 'lucide-react';
import { useEffect } from 'react';
import { isOutage, meQuery, queries, setDisconnected, useDisconnected } from '../api/index.js';

const PROBE_INTERVAL_MS = 1500;

async function probeSupervisor(): Promise<void> {
  if (await meQuery.queryFn().then(() => false, isOutage)) return;
  setDisconnected(false);
  await queries.invalidateQueries();
}

export function OutageBanner() {
  const isDisconnected = useDisconnected();
  useEffect(() => {
    if (!isDisconnected) return undefined;
    const timer = setInterval(() => void probeSupervisor(), PROBE_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [isDisconnected]);

  return (
    <div role="status">
      {isDisconnected && (
        <p className="outage-banner">
          <Unplug /> The supervisor is not answering. Reconnecting…
        </p>
      )}
    </div>
  );
}

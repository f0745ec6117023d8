import { Unplug } from 'lucide-react';
import { useEffect } from 'react';
import { isOutage, meQuery, queries, setDisconnected, useDisconnected } from '../api/index.js';

const LOOK_EVERY_MS = 1500;

async function lookForSupervisor(): Promise<void> {
  if (await meQuery.queryFn().then(() => false, isOutage)) return;
  setDisconnected(false);
  await queries.invalidateQueries();
}

export function OutageBanner() {
  const isDisconnected = useDisconnected();
  useEffect(() => {
    if (!isDisconnected) return undefined;
    const timer = setInterval(() => void lookForSupervisor(), LOOK_EVERY_MS);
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

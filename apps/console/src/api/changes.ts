import type { QueryKey } from '@tanstack/react-query';
import { useEffect, useSyncExternalStore } from 'react';
import { client } from './client.js';
import { isOutage, isRefusal, setDisconnected } from './connection.js';
import { queries } from './queries.js';

const RECONNECT_MS = 1500;

/** A query whose key starts with this is refetched at each change that `useChanges` receives. */
export const LIVE = 'live';
const liveQueries: { queryKey: QueryKey } = { queryKey: [LIVE] };

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function catchUp(): Promise<void> {
  const fetchAgain = () => queries.invalidateQueries(liveQueries, { cancelRefetch: false });
  // A response that is in flight may be older than the change.
  if (queries.isFetching(liveQueries)) await fetchAgain();
  await fetchAgain();
}

async function follow(taskId: string | undefined, minIntervalMs: number, signal: AbortSignal): Promise<void> {
  do {
    try {
      // Changes during a refetch are merged into one, so a slow page reads less often and never falls behind.
      const changes = client.insight.changes({ taskId, signal });
      while (!(await changes.next()).done) await catchUp().then(() => pause(minIntervalMs));
    } catch (error) {
      if (isRefusal(error)) return;
      if (isOutage(error)) setDisconnected(true);
    }
    await pause(RECONNECT_MS);
  } while (!signal.aborted);
}

function onVisibility(listener: () => void) {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

interface ChangesOptions {
  /** Follows this task's tree, in place of the tenant's tasks. */
  taskId?: string;
  /** The least time between two reads. */
  minIntervalMs: number;
  isPaused?: boolean;
}

/** A page's one live connection. A hidden tab gives it up, since a browser allows only six to one host. */
export function useChanges({ taskId, minIntervalMs, isPaused = false }: ChangesOptions): void {
  const isHidden = useSyncExternalStore(onVisibility, () => document.hidden);
  useEffect(() => {
    if (isHidden || isPaused) return undefined;
    const leaving = new AbortController();
    void follow(taskId, minIntervalMs, leaving.signal);
    return () => leaving.abort();
  }, [taskId, minIntervalMs, isHidden, isPaused]);
}

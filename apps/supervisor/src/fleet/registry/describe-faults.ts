import type { LoadFault } from '#protocol/load-faults';

export type WorkerFault = LoadFault & { workerName: string };

/**
 * Says why no worker has an agent, if a file that did not load may be the cause. A fault is quoted only for the agents
 * that its file names, since the caller may have no business with any other.
 */
export function describeFaults(faults: WorkerFault[], agent: string): string | undefined {
  const own = faults.find(({ agents }) => agents.includes(agent));
  if (own) return `Its file did not load on ${own.workerName}: ${own.message}`;
  const [other] = faults;
  return (
    other && `A file that may have it did not load on ${other.workerName}. That worker's log has the fault.`
  );
}

import type { Fleet } from '../registry/index.js';

/** Turns the restarts that workers report, each since its own start, into what is new since the last scrape. */
export class RestartCounter {
  /** By agent, and then by worker. */
  private readonly seen = new Map<string, Map<string, number>>();

  /** Only of the workers that are connected to this replica, so that the replicas' counts add up. */
  newRestartsOf(agent: string, fleet: Fleet): number {
    const remote = new Set(fleet.remotePlacements(agent).map(({ workerId }) => workerId));
    const before = this.seen.get(agent);
    const now = new Map<string, number>();
    let added = 0;
    for (const { workerId, offer } of fleet.placements(agent)) {
      if (remote.has(workerId)) continue;
      now.set(workerId, offer.restarts);
      // Another replica may have counted those that a worker arrives with.
      added += Math.max(0, offer.restarts - (before?.get(workerId) ?? offer.restarts));
    }
    this.seen.set(agent, now);
    return added;
  }
}

import { Injectable } from '@nestjs/common';
import { groupBy } from '#util/group-by';
import { jobRefOf, type QueueGroup, type QueueGroupEntry, TaskScans } from '../../engine/index.js';
import { Catalog } from '../../fleet/index.js';
import { DutyScheduler, type Duty, jobIdOf, queueName, type QueueRef, Queues } from '../../platform/index.js';
import { Dispatcher } from './dispatcher.js';
import { SessionRegistry } from './session-registry.js';

/** For one queue in one tick, over all its tenants. */
const MAX_PROMOTED = 1000;

const isShared = (groups: QueueGroup[]) => groups.some(({ tenant }) => tenant !== groups[0]?.tenant);

interface QueueFront {
  /** How many jobs each tenant keeps at the front. It adapts to how fast they are taken. */
  depth: number;
  jobIds: Set<string>;
}

/** While several tenants wait in one queue, promotes each one's next few jobs to its front, round-robin (G9). */
@Injectable()
export class FairnessPromoter implements Duty {
  private fronts = new Map<string, QueueFront>();

  constructor(
    private readonly scans: TaskScans,
    private readonly queues: Queues,
    private readonly sessions: SessionRegistry,
    private readonly dispatcher: Dispatcher,
    private readonly catalog: Catalog,
    duties: DutyScheduler,
  ) {
    duties.every(50, this);
  }

  /** Waits for the dispatcher's next poll, and uses its result. */
  async tick(): Promise<void> {
    const polled = await this.dispatcher.nextPoll();
    const isServedHere = (group: QueueGroup) =>
      this.sessions.placements(group.agent).length > 0 && !this.catalog.jobFor(group);
    const groups = polled.filter((group) => group.dueForMs >= 0 && isServedHere(group));
    const fronts = new Map<string, QueueFront>();
    for (const ofAgent of [...groupBy(groups, ({ agent }) => agent).values()].filter(isShared)) {
      const byQueue = groupBy(ofAgent, queueName);
      for (const [name, ofQueue] of byQueue) {
        if (isShared(ofQueue))
          fronts.set(name, await this.promoteFairly(ofQueue[0], ofQueue, this.fronts.get(name)));
      }
      // Resumed tasks go first, but one tenant's flood of them must not shut out another's new ones.
      if (byQueue.size === 1) continue;
      for (const [group] of byQueue.values()) if (group.version === 0) this.dispatcher.serveFirst(group);
    }
    this.fronts = fronts;
  }

  private async promoteFairly(
    queue: QueueRef,
    groups: QueueGroup[],
    before?: QueueFront,
  ): Promise<QueueFront> {
    const depth = before?.depth ?? 1;
    // The tenant whose tasks are newest goes first: the queue's own order already favours the others.
    const tenants = [
      ...groupBy(
        groups.toSorted((a, b) => a.dueForMs - b.dueForMs),
        ({ tenant }) => tenant,
      ).values(),
    ];
    const heads: QueueGroupEntry[][] = [];
    for (const ofTenant of tenants) heads.push(await this.nextEntriesOf(ofTenant, depth + 1));

    const interleaved = Array.from({ length: depth }, (_, place) =>
      heads.flatMap((head) => head[place] ?? []),
    ).flat();
    const fresh = interleaved.map(jobRefOf).filter((job) => !before?.jobIds.has(jobIdOf(job)));
    const promoted = new Set(await this.queues.of(queue).promote(fresh));
    const stillAtFront = interleaved.length - fresh.length;

    const jobIds = interleaved
      .map((entry) => jobIdOf(jobRefOf(entry)))
      .filter((id) => promoted.has(id) || before?.jobIds.has(id));
    const adapted =
      stillAtFront === 0 && before ? depth * 2 : depth - Math.floor(stillAtFront / tenants.length / 2);
    // Where only one tenant has a backlog, a deep front would just be more of its jobs for the others to wait behind.
    const wanted = heads.filter((head) => head.length > depth).length > 1 ? adapted : 1;
    return {
      depth: Math.max(1, Math.min(wanted, Math.floor(MAX_PROMOTED / tenants.length))),
      jobIds: new Set(jobIds),
    };
  }

  private async nextEntriesOf(groups: QueueGroup[], count: number): Promise<QueueGroupEntry[]> {
    const entries: QueueGroupEntry[] = [];
    for (const group of groups.toSorted((a, b) => b.priority - a.priority)) {
      if (entries.length < count)
        entries.push(...(await this.scans.entries(group, 0, count - entries.length)));
    }
    return entries;
  }
}

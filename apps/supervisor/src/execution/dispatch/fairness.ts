import { Injectable } from '@nestjs/common';
import { groupBy } from '#util/group-by';
import { jobRefOf, type QueueGroup, type QueueGroupEntry, TaskScans } from '../../engine/index.js';
import { Catalog } from '../../fleet/index.js';
import { Duties, type Duty, jobIdOf, queueName, type QueueRef, Queues } from '../../platform/index.js';
import { Dispatcher } from './dispatcher.js';
import { Sessions } from './sessions.js';

/** For one queue and one look, over all its tenants. */
const MOST_PROMOTED = 1000;

const isShared = (lines: QueueGroup[]) => lines.some(({ tenant }) => tenant !== lines[0]?.tenant);

interface Front {
  /** How many jobs each tenant keeps at the front. It follows how fast they leave. */
  depth: number;
  jobIds: Set<string>;
}

/** While several tenants wait in one queue, keeps each one's next few jobs at its front, in turn (G9). */
@Injectable()
export class Fairness implements Duty {
  private fronts = new Map<string, Front>();

  constructor(
    private readonly scans: TaskScans,
    private readonly queues: Queues,
    private readonly sessions: Sessions,
    private readonly dispatcher: Dispatcher,
    private readonly catalog: Catalog,
    duties: Duties,
  ) {
    duties.every(50, this);
  }

  /** It goes by the dispatcher's poll, and acts once on each. */
  async tick(): Promise<void> {
    const polled = await this.dispatcher.nextPoll();
    const isServedHere = (line: QueueGroup) =>
      this.sessions.placements(line.agent).length > 0 && !this.catalog.jobFor(line);
    const lines = polled.filter((line) => line.dueForMs >= 0 && isServedHere(line));
    const fronts = new Map<string, Front>();
    for (const ofAgent of [...groupBy(lines, ({ agent }) => agent).values()].filter(isShared)) {
      const byQueue = groupBy(ofAgent, queueName);
      for (const [name, ofQueue] of byQueue) {
        if (isShared(ofQueue)) fronts.set(name, await this.share(ofQueue[0], ofQueue, this.fronts.get(name)));
      }
      // Resumed tasks go first, but one tenant's flood of them must not shut out another's new ones.
      if (byQueue.size === 1) continue;
      for (const [line] of byQueue.values()) if (line.version === 0) this.dispatcher.giveTurn(line);
    }
    this.fronts = fronts;
  }

  private async share(queue: QueueRef, lines: QueueGroup[], before?: Front): Promise<Front> {
    const depth = before?.depth ?? 1;
    // The tenant whose tasks are newest goes first: the queue's own order already favours the others.
    const tenants = [
      ...groupBy(
        lines.toSorted((a, b) => a.dueForMs - b.dueForMs),
        ({ tenant }) => tenant,
      ).values(),
    ];
    const heads: QueueGroupEntry[][] = [];
    for (const ofTenant of tenants) heads.push(await this.nextOf(ofTenant, depth + 1));

    const inTurn = Array.from({ length: depth }, (_, place) =>
      heads.flatMap((head) => head[place] ?? []),
    ).flat();
    const fresh = inTurn.map(jobRefOf).filter((delivery) => !before?.jobIds.has(jobIdOf(delivery)));
    const promoted = new Set(await this.queues.of(queue).promote(fresh));
    const stayed = inTurn.length - fresh.length;

    const jobIds = inTurn
      .map((entry) => jobIdOf(jobRefOf(entry)))
      .filter((id) => promoted.has(id) || before?.jobIds.has(id));
    const followed = stayed === 0 && before ? depth * 2 : depth - Math.floor(stayed / tenants.length / 2);
    // Where only one tenant has a backlog, a deep front would just be more of its jobs for the others to wait behind.
    const wanted = heads.filter((head) => head.length > depth).length > 1 ? followed : 1;
    return {
      depth: Math.max(1, Math.min(wanted, Math.floor(MOST_PROMOTED / tenants.length))),
      jobIds: new Set(jobIds),
    };
  }

  private async nextOf(lines: QueueGroup[], count: number): Promise<QueueGroupEntry[]> {
    const entries: QueueGroupEntry[] = [];
    for (const line of lines.toSorted((a, b) => b.priority - a.priority)) {
      if (entries.length < count)
        entries.push(...(await this.scans.entries(line, 0, count - entries.length)));
    }
    return entries;
  }
}

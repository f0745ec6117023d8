import { Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import {
  ANY_QUEUED,
  jobRefOf,
  type QueueGroup,
  type QueueGroupEntry,
  TaskScans,
  TaskWrites,
} from '../../engine/index.js';
import { Metrics } from '../../fleet/index.js';
import { Broker, DutyScheduler, type Duty, Queues } from '../../platform/index.js';

/** A task that has only just fallen due may still be on its way into the queue. */
const GRACE_MS = 1000;
const FIRST_PAGE = 8;
const MAX_PAGE = 1000;

/**
 * Adds a new job for each queued task whose job is lost. It need not check the whole backlog: the tasks ahead of a lost
 * one leave, so every lost task reaches the head of its queue group. It checks there, and reads on while it finds
 * losses.
 */
@Injectable()
export class QueueReconciler implements Duty {
  constructor(
    private readonly scans: TaskScans,
    private readonly writes: TaskWrites,
    private readonly queues: Queues,
    private readonly broker: Broker,
    private readonly metrics: Metrics,
    duties: DutyScheduler,
  ) {
    duties.every(1000, this, { ifAny: ANY_QUEUED });
  }

  async tick(): Promise<void> {
    if (!this.broker.isUp()) return;
    for (const group of await this.scans.queueGroups()) {
      if (group.dueForMs >= GRACE_MS) await this.reconcile(group);
    }
  }

  private async reconcile(group: QueueGroup): Promise<void> {
    const queue = this.queues.of(group);
    let last: QueueGroupEntry | undefined;
    for (let size = FIRST_PAGE; ; size = Math.min(size * 8, MAX_PAGE)) {
      const entries = await this.scans.entries(group, GRACE_MS, size, last);
      const isLost = await Promise.all(entries.map((entry) => queue.isLost(jobRefOf(entry))));
      const lost = entries.filter((_, index) => isLost[index]);
      if (lost.length === 0 || (await this.replaceLostJobs(group, lost)) === 0) return;
      last = entries.at(-1);
    }
  }

  // The guarded write lets one replica win, and passes over a task that has simply run since it was read.
  private async replaceLostJobs(group: QueueGroup, suspects: QueueGroupEntry[]): Promise<number> {
    const { agent, priority } = group;
    const stillQueued = await this.writes.replaceJobs(suspects.map(jobRefOf));
    const lost = suspects.filter((_, index) => stillQueued[index]);
    await Promise.all(
      lost.map((entry) => {
        this.metrics.taskRedelivered(agent);
        const job = { ...jobRefOf(entry), jobNumber: entry.jobNumber + 1 };
        return this.queues.enqueue(group, { ...job, priority, resumed: entry.attempt > 0, delayMs: 0 });
      }),
    );
    if (lost.length > 0) log.warn({ agent }, `Delivered ${lost.length} tasks again that the queue had lost`);
    return lost.length;
  }
}

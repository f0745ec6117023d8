import { Injectable } from '@nestjs/common';
import type { Outcome } from '#protocol';
import { log } from '#telemetry';
import { formatDuration } from '#util/text';
import { Config } from '../../config/index.js';
import { TaskLifecycle, TaskScans } from '../../engine/index.js';
import { Metrics, WorkerStore } from '../../fleet/index.js';
import { DutyScheduler, type Duty, Hints } from '../../platform/index.js';

/** Declares lost the workers whose lease has run out, and queues their tasks again. */
@Injectable()
export class WorkerReaper implements Duty {
  private readonly leaseMs: number;
  private readonly intervalMs: number;
  /** Since when this replica has reached Postgres without a gap. */
  private healthySince = Infinity;
  private lastContact = -Infinity;

  constructor(
    private readonly workers: WorkerStore,
    private readonly scans: TaskScans,
    private readonly lifecycle: TaskLifecycle,
    private readonly hints: Hints,
    private readonly metrics: Metrics,
    config: Config,
    duties: DutyScheduler,
  ) {
    this.leaseMs = config.settings.leaseMs;
    this.intervalMs = Math.min(500, this.leaseMs / 8);
    duties.every(this.intervalMs, this);
  }

  async tick(): Promise<void> {
    try {
      if (this.hasBeenHealthyForALease()) await this.expireWorkers();
      await this.requeueOrphans();
    } catch (error) {
      this.healthySince = Infinity;
      throw error;
    }
  }

  /**
   * While this replica or Postgres was down or frozen, no worker could renew its lease. So each is given a whole lease
   * to come back before it is declared lost.
   */
  private hasBeenHealthyForALease(): boolean {
    const now = performance.now();
    const hadGap = now - this.lastContact > this.leaseMs / 2;
    if (hadGap || this.healthySince > now) this.healthySince = now;
    this.lastContact = now;
    return now - this.healthySince >= this.leaseMs;
  }

  private async expireWorkers(): Promise<void> {
    for (const { id, name } of await this.workers.expire()) {
      log.warn(
        { workerId: id },
        `Worker ${name} is lost: it has been silent for ${formatDuration(this.leaseMs)}`,
      );
      this.metrics.workerLost();
      this.hints.send('registry');
    }
  }

  // Separate from expiring the workers, so that a replica which dies between the two leaves nothing undone.
  private async requeueOrphans(): Promise<void> {
    const orphans = await this.scans.orphans();
    await Promise.all(
      orphans.map((task) => {
        const worker = `The worker ${task.workerName ?? task.workerId ?? ''}`;
        const outcome: Outcome =
          task.workerState === 'stopped'
            ? { kind: 'released', message: `${worker} stopped before it was told.` }
            : { kind: 'lost', message: `${worker} stopped answering.` };
        return this.lifecycle.interruptAttempt(task, outcome);
      }),
    );
  }
}

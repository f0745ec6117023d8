import { Injectable } from '@nestjs/common';
import { groupBy } from '#util/group-by';
import { jobRefOf } from '../../engine/index.js';
import { DutyScheduler, type Duty, JOB_LOCK_MS, Queues } from '../../platform/index.js';
import { SessionRegistry } from './session-registry.js';

/** Renews the lock on each running attempt's job, so that BullMQ does not treat it as stalled. */
@Injectable()
export class JobLockRenewer implements Duty {
  constructor(
    private readonly sessions: SessionRegistry,
    private readonly queues: Queues,
    duties: DutyScheduler,
  ) {
    duties.every(JOB_LOCK_MS / 3, this);
  }

  async tick(): Promise<void> {
    const tasks = this.sessions
      .all()
      .flatMap(({ held }) => [...held.values()].flatMap(({ task }) => task ?? []));
    const byQueue = groupBy(tasks, (task) => this.queues.of(task));
    await Promise.all([...byQueue].map(([queue, running]) => queue.renew(running.map(jobRefOf))));
  }
}

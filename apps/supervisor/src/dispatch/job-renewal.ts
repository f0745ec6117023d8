import { Injectable } from '@nestjs/common';
import { Duties, type Duty } from '../duties/index.js';
import { type Delivery, JOB_LOCK_MS, Queues } from '../queue/index.js';
import { deliveryOf } from '../tasks/index.js';
import { Sessions } from './sessions.js';

/** Keeps each running attempt's job active, so that BullMQ does not take it for stalled. */
@Injectable()
export class JobRenewal implements Duty {
  constructor(
    private readonly sessions: Sessions,
    private readonly queues: Queues,
    duties: Duties,
  ) {
    duties.every(JOB_LOCK_MS / 3, this);
  }

  async tick(): Promise<void> {
    const byAgent = new Map<string, Delivery[]>();
    for (const { task } of this.sessions.all().flatMap((session) => [...session.held.values()])) {
      if (!task) continue;
      const deliveries = byAgent.get(task.agent) ?? [];
      deliveries.push(deliveryOf(task));
      byAgent.set(task.agent, deliveries);
    }
    await Promise.all([...byAgent].map(([agent, deliveries]) => this.queues.of(agent).renew(deliveries)));
  }
}

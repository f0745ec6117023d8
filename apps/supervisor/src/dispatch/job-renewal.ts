import { Injectable } from '@nestjs/common';
import { Duties, type Duty } from '../duties/index.js';
import { type AgentQueue, type Delivery, JOB_LOCK_MS, Queues } from '../queue/index.js';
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
    const byQueue = new Map<AgentQueue, Delivery[]>();
    for (const { task } of this.sessions.all().flatMap((session) => [...session.held.values()])) {
      if (!task) continue;
      const queue = this.queues.of(task);
      const deliveries = byQueue.get(queue) ?? [];
      deliveries.push(deliveryOf(task));
      byQueue.set(queue, deliveries);
    }
    await Promise.all([...byQueue].map(([queue, deliveries]) => queue.renew(deliveries)));
  }
}

import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { AgentQueue, queueName, type QueueRef } from './agent-queue.js';
import { Broker } from './broker.js';
import { Hints } from './hints.js';
import type { NewJob } from './jobs.js';

/** The agents' queues, each opened when it is first needed. */
@Injectable()
export class Queues implements OnApplicationShutdown {
  private readonly open = new Map<string, AgentQueue>();

  constructor(
    private readonly broker: Broker,
    private readonly hints: Hints,
  ) {}

  of(ref: QueueRef): AgentQueue {
    const name = queueName(ref);
    const queue = this.open.get(name) ?? new AgentQueue(ref.agent, ref.version, ref.cluster, this.broker);
    this.open.set(name, queue);
    return queue;
  }

  /** The queues that this replica has opened. */
  opened(): AgentQueue[] {
    return [...this.open.values()];
  }

  /** Call this after the commit: a lost job is enqueued again, but an early one would find no row. */
  async enqueue(ref: QueueRef, job: NewJob): Promise<void> {
    await this.of(ref).add(job);
    // A delayed job is noticed by the poll once it is due.
    if (job.delayMs === 0) this.hints.send('queue', queueName(ref), '1');
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.open.values()].map((queue) => queue.close()));
  }
}

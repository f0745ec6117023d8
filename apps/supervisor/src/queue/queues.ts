import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { AgentQueue, type NewJob } from './agent-queue.js';
import { Broker } from './broker.js';
import { Hints } from './hints.js';

/** The agents' queues, each opened when it is first needed. */
@Injectable()
export class Queues implements OnApplicationShutdown {
  private readonly open = new Map<string, AgentQueue>();

  constructor(
    private readonly broker: Broker,
    private readonly hints: Hints,
  ) {}

  of(agent: string): AgentQueue {
    const queue = this.open.get(agent) ?? new AgentQueue(agent, this.broker);
    this.open.set(agent, queue);
    return queue;
  }

  /** Call this after the commit: a lost job is delivered again, but an early one would find no row. */
  async deliver(agent: string, job: NewJob): Promise<void> {
    await this.of(agent).add(job);
    // A delayed job is noticed by the poll once it is due.
    if (job.delayMs === 0) this.hints.send('queue', agent, '1');
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.open.values()].map((queue) => queue.close()));
  }
}

import type { AgentQueue, JobRef } from '../../platform/index.js';

const MAX_BURST = 128;

/**
 * Takes jobs from one queue. It estimates how many are there and asks for no more, since each fetch is a round trip.
 */
export class QueueFetcher {
  /** The last fetch for unannounced jobs got as many as it asked for. */
  hasBacklog = false;
  /** The queue is served before its agent's other queues, once. */
  goesFirst = false;
  fetchedAt = 0;
  /** Jobs that this replica has added and not yet fetched. */
  private announced = 0;
  /** The queue may hold unannounced jobs. Only a fetch that comes back short rules that out. */
  private mayHaveMore = false;
  private burst = 1;

  constructor(readonly queue: AgentQueue) {}

  get expected(): number {
    return Math.min(this.announced + (this.mayHaveMore ? this.burst : 0), MAX_BURST);
  }

  /** The queue has gained `count` jobs, or without a count, may have any number. */
  note(count?: number): void {
    if (count) this.announced += count;
    else this.mayHaveMore = true;
  }

  async take(wanted: number): Promise<JobRef[]> {
    // A job that is announced during the fetch may have missed it, so only the earlier count is cleared.
    const { announced, mayHaveMore } = this;
    this.announced = 0;
    this.mayHaveMore = false;
    this.goesFirst = false;
    this.fetchedAt = performance.now();
    const jobs = await this.queue.take(wanted);

    const isDrained = jobs.length < wanted;
    if (!isDrained) this.announced += Math.max(0, announced - wanted);
    this.hasBacklog = mayHaveMore && !isDrained;
    this.mayHaveMore ||= this.hasBacklog;
    this.burst = this.hasBacklog ? Math.max(this.burst, Math.min(wanted * 2, MAX_BURST)) : 1;
    return jobs;
  }
}

import type { AgentQueue, JobRef } from '../../platform/index.js';

const LARGEST_BURST = 128;

/** One queue, and what is known of how many jobs it has. Each ask costs a call, so it asks for no more than that. */
export class Intake {
  /** The last search for more found as many jobs as it asked for. */
  hasBacklog = false;
  /** It goes ahead of its agent's other queues, once. */
  hasTurn = false;
  askedAt = 0;
  /** Jobs that this replica has added and not yet asked for. */
  private announced = 0;
  /** Others may be there too, and only an ask that comes back empty can tell. */
  private mayHaveMore = false;
  private burst = 1;

  constructor(readonly queue: AgentQueue) {}

  get expected(): number {
    return Math.min(this.announced + (this.mayHaveMore ? this.burst : 0), LARGEST_BURST);
  }

  /** The queue has gained `count` jobs, or without a count, may have any number. */
  note(count?: number): void {
    if (count) this.announced += count;
    else this.mayHaveMore = true;
  }

  async take(wanted: number): Promise<JobRef[]> {
    // What is announced during the call may have missed it, so only what was known before is crossed off.
    const { announced, mayHaveMore } = this;
    this.announced = 0;
    this.mayHaveMore = false;
    this.hasTurn = false;
    this.askedAt = performance.now();
    const deliveries = await this.queue.take(wanted);

    const isDrained = deliveries.length < wanted;
    if (!isDrained) this.announced += Math.max(0, announced - wanted);
    this.hasBacklog = mayHaveMore && !isDrained;
    this.mayHaveMore ||= this.hasBacklog;
    this.burst = this.hasBacklog ? Math.max(this.burst, Math.min(wanted * 2, LARGEST_BURST)) : 1;
    return deliveries;
  }
}

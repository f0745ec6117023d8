import type { AgentQueue, Delivery } from '../queue/index.js';
import { bestOpening, isOverflow, type Opening, openingOf, type Placement } from '../registry/index.js';
import type { SessionPlacement } from './session.js';

const LARGEST_BURST = 128;
/** How long a less loaded worker on another replica gets to take a task first. */
const COURTESY_MS = 100;

export interface LaneSurroundings {
  queue: AgentQueue;
  /** This replica's workers that may be given the agent's tasks now. */
  local(): SessionPlacement[];
  remote(): Placement[];
  /** Must fill the slot before it returns. */
  start(delivery: Delivery, opening: Opening<SessionPlacement>): void;
}

/** Moves one agent's jobs from its queue into free slots on this replica's workers. */
export class Lane {
  /** Jobs that this replica has added and not yet asked for. */
  private announced = 0;
  /** Others may be there too, and only an ask that comes back empty can tell. */
  private mayHaveMore = false;
  private pumping = false;
  /** The last search for more found as many jobs as it asked for. */
  private hasBacklog = false;
  /** How many more to ask for at once. Each ask costs a call, so it follows what the queue has been giving. */
  private burst = 1;
  private courtesy?: NodeJS.Timeout;
  private courtesyIsOver = false;

  constructor(private readonly around: LaneSurroundings) {}

  /** The queue has gained `count` jobs, or without a count, may have any number. */
  wake(count?: number): void {
    if (count) this.announced += count;
    else this.mayHaveMore = true;
    this.pump();
  }

  /** There may be a free slot. */
  pump(): void {
    if (this.pumping || this.expected() === 0) return;
    this.pumping = true;
    // Slots come free in groups, so let the whole group in before counting them.
    queueMicrotask(() => void this.fill());
  }

  private async fill(): Promise<void> {
    for (let wanted = this.wanted(); wanted > 0; wanted = this.wanted()) {
      for (const delivery of await this.take(wanted)) this.place(delivery);
    }
    this.pumping = false;
  }

  private async take(wanted: number): Promise<Delivery[]> {
    // What is announced during the call may have missed it, so only what was known before is crossed off.
    const { announced, mayHaveMore } = this;
    this.announced = 0;
    this.mayHaveMore = false;
    const deliveries = await this.around.queue.take(wanted);

    const isDrained = deliveries.length < wanted;
    if (!isDrained) this.announced += Math.max(0, announced - wanted);
    this.hasBacklog = mayHaveMore && !isDrained;
    this.mayHaveMore ||= this.hasBacklog;
    this.burst = this.hasBacklog ? Math.max(this.burst, Math.min(wanted * 2, LARGEST_BURST)) : 1;
    return deliveries;
  }

  private expected(): number {
    return Math.min(this.announced + (this.mayHaveMore ? this.burst : 0), LARGEST_BURST);
  }

  private wanted(): number {
    if (this.expected() === 0) return 0;
    const local = this.around.local();
    const best = bestOpening(local);
    if (!best || this.yieldsToAnotherReplica(best)) return 0;

    const openings = local.flatMap((placement) => openingOf(placement) ?? []);
    const alike = openings.filter((opening) => isOverflow(opening) === isOverflow(best));
    const free = alike.reduce((sum, opening) => sum + opening.free, 0);
    return Math.min(free, this.expected());
  }

  /**
   * Every replica is woken for a job, and the one with the least loaded worker should get it. Remote loads are
   * only hints, so the others hold back briefly and not for good. Under a backlog every slot is needed anyway.
   */
  private yieldsToAnotherReplica(best: Opening): boolean {
    const rival = bestOpening(this.around.remote());
    const isBeaten = rival !== undefined && rival.rank < best.rank && (!this.hasBacklog || isOverflow(best));
    if (isBeaten && !this.courtesyIsOver) {
      this.courtesy ??= setTimeout(() => this.endCourtesy(), COURTESY_MS).unref();
      return true;
    }
    clearTimeout(this.courtesy);
    this.courtesy = undefined;
    this.courtesyIsOver = false;
    return false;
  }

  private endCourtesy(): void {
    this.courtesy = undefined;
    this.courtesyIsOver = true;
    this.pump();
  }

  private place(delivery: Delivery): void {
    const opening = bestOpening(this.around.local());
    if (opening) this.around.start(delivery, opening);
    // Its worker left while the job was being taken.
    else void this.around.queue.putBack(delivery);
  }
}

import { bestFreeSlot, isOverflow, type FreeSlot, freeSlotOf, type Placement } from '../../fleet/index.js';
import type { AgentQueue, JobRef, QueueRef } from '../../platform/index.js';
import { Intake } from './intake.js';
import type { SessionPlacement } from './session.js';

/** How long a less loaded worker on another replica gets to take a task first. */
const COURTESY_MS = 100;

export interface LaneSurroundings {
  queue(ref: QueueRef): AgentQueue;
  /** This replica's workers that may be given the queue's tasks now. */
  local(queue: QueueRef): SessionPlacement[];
  remote(queue: QueueRef): Placement[];
  /** Must fill the slot before it returns. */
  start(queue: AgentQueue, delivery: JobRef, opening: FreeSlot<SessionPlacement>): void;
}

/** Tasks that have run before come first. A cluster's queue and the common one take turns. */
function byTurn(a: Intake, b: Intake): number {
  return Number(b.hasTurn) - Number(a.hasTurn) || b.queue.version - a.queue.version || a.askedAt - b.askedAt;
}

/** Moves one agent's jobs from its queues into free slots on this replica's workers. */
export class Lane {
  private readonly intakes: Intake[] = [];
  private lastServed?: Intake;
  private pumping = false;
  private courtesy?: NodeJS.Timeout;
  private courtesyIsOver = false;

  constructor(private readonly around: LaneSurroundings) {}

  /** A queue has gained `count` jobs, or without a count, may have any number. */
  wake(queue: QueueRef, count?: number): void {
    this.intakeOf(queue).note(count);
    this.pump();
  }

  /** Lets a queue go first once, unless it was the last to be served. */
  giveTurn(queue: QueueRef): void {
    const intake = this.intakeOf(queue);
    intake.hasTurn = intake !== this.lastServed;
    this.wake(queue);
  }

  /** There may be a free slot. */
  pump(): void {
    if (this.pumping || this.intakes.every(({ expected }) => expected === 0)) return;
    this.pumping = true;
    // Slots come free in groups, so let the whole group in before counting them.
    queueMicrotask(() => void this.fill());
  }

  private intakeOf(ref: QueueRef): Intake {
    const known = this.intakes.find(
      ({ queue }) => queue.version === ref.version && queue.cluster === ref.cluster,
    );
    if (known) return known;
    const intake = new Intake(this.around.queue(ref));
    this.intakes.push(intake);
    return intake;
  }

  private async fill(): Promise<void> {
    for (let next = this.next(); next; next = this.next()) {
      const { intake, wanted } = next;
      const deliveries = await intake.take(wanted);
      if (deliveries.length > 0) this.lastServed = intake;
      for (const delivery of deliveries) this.place(intake.queue, delivery);
    }
    this.pumping = false;
  }

  private next(): { intake: Intake; wanted: number } | undefined {
    const hopeful = this.intakes.filter(({ expected }) => expected > 0);
    for (const intake of hopeful.sort(byTurn)) {
      const wanted = Math.min(this.freeSlotsFor(intake), intake.expected);
      if (wanted > 0) return { intake, wanted };
    }
    return undefined;
  }

  private freeSlotsFor(intake: Intake): number {
    const local = this.around.local(intake.queue);
    const best = bestFreeSlot(local);
    if (!best || this.yieldsToAnotherReplica(intake, best)) return 0;

    const openings = local.flatMap((placement) => freeSlotOf(placement) ?? []);
    const alike = openings.filter((opening) => isOverflow(opening) === isOverflow(best));
    return alike.reduce((sum, opening) => sum + opening.free, 0);
  }

  /**
   * Every replica is woken for a job, and the one with the least loaded worker should get it. Remote loads are
   * only hints, so the others hold back briefly and not for good. Under a backlog every slot is needed anyway.
   */
  private yieldsToAnotherReplica({ queue, hasBacklog }: Intake, best: FreeSlot): boolean {
    const rival = bestFreeSlot(this.around.remote(queue));
    const isBeaten = rival !== undefined && rival.rank < best.rank && (!hasBacklog || isOverflow(best));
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

  private place(queue: AgentQueue, delivery: JobRef): void {
    const opening = bestFreeSlot(this.around.local(queue));
    if (opening) this.around.start(queue, delivery, opening);
    // Its worker left while the job was being taken.
    else void queue.putBack(delivery);
  }
}

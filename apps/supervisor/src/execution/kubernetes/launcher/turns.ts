import { groupBy } from '#util/group-by';
import type { QueueGroup } from '../../../engine/index.js';
import type { Holder } from '../launch-store.js';

/** Says whose task gets the next Job (G9). */
export class Turns {
  private turn = 0;
  private lastTurns = new Map<string, number>();

  /**
   * The tenant with the fewest Jobs goes first, and of those the one that has waited longest for a turn. Within a
   * tenant the order is a queue's own: by priority, then resumed tasks, then the oldest.
   */
  next(lines: QueueGroup[], holders: Holder[]): QueueGroup | undefined {
    const held = groupBy(holders, ({ tenant }) => tenant);
    const jobsOf = ({ tenant }: QueueGroup) => held.get(tenant)?.length ?? 0;
    const lastTurnOf = ({ tenant }: QueueGroup) => this.lastTurns.get(tenant) ?? 0;
    const [first] = lines.toSorted(
      (a, b) =>
        jobsOf(a) - jobsOf(b) ||
        lastTurnOf(a) - lastTurnOf(b) ||
        b.priority - a.priority ||
        Math.sign(b.version) - Math.sign(a.version) ||
        b.dueForMs - a.dueForMs,
    );
    if (!first) return undefined;
    // Only those that still wait are remembered.
    this.lastTurns = new Map(lines.map((line) => [line.tenant, lastTurnOf(line)]));
    this.lastTurns.set(first.tenant, ++this.turn);
    return first;
  }
}

import type { StepRecord } from '#protocol';

/**
 * The steps that have ended, handed out in the order in which they first did. That order is what lets a
 * `Promise.race` keep its winner.
 */
export class Replay {
  /** The position of the last ended step that has arrived. */
  latest = 0;
  private readonly ended: StepRecord[] = [];
  private next = 0;
  private readonly skipped = new Map<string, StepRecord>();
  private lastRecorded?: StepRecord;

  /** `seen` is the last position that earlier attempts reached. */
  constructor(
    recorded: StepRecord[],
    private readonly seen: number,
  ) {
    for (const record of recorded) this.add(record);
    this.lastRecorded = this.ended.at(-1);
  }

  /** Whether the handler is still repeating what an earlier attempt did. */
  get isReplaying(): boolean {
    return this.lastRecorded !== undefined;
  }

  /** The next step to resolve. */
  get head(): StepRecord | undefined {
    return this.ended[this.next];
  }

  /** Returns false for a step that has not ended, or is a duplicate. */
  add(record: StepRecord): boolean {
    if (record.position === null || record.position <= this.latest) return false;
    this.latest = record.position;
    this.ended.push(record);
    return true;
  }

  advance(): void {
    const { head } = this;
    if (head === this.lastRecorded || (head?.position ?? 0) > this.seen) this.lastRecorded = undefined;
    this.next++;
  }

  /** Skips a step that the handler does not request, as happens once its code has changed. */
  skip(record: StepRecord): void {
    this.skipped.set(record.name, record);
    this.advance();
  }

  /** Queues a skipped step again, once the handler requests it after all. */
  requeue(name: string): void {
    const record = this.skipped.get(name);
    if (record) this.ended.push(record);
  }
}

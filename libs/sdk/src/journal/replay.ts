import type { StepRecord } from '#protocol';

/**
 * The steps that have ended, handed out in the order in which they first did. That order is what lets a
 * `Promise.race` keep its winner.
 */
export class Replay {
  /** The position of the last one that has arrived. */
  latest = 0;
  private readonly ended: StepRecord[] = [];
  private next = 0;
  private readonly passedOver = new Map<string, StepRecord>();
  private lastRecorded?: StepRecord;

  /** `seen` is the position up to which earlier attempts got. */
  constructor(
    recorded: StepRecord[],
    private readonly seen: number,
  ) {
    for (const record of recorded) this.add(record);
    this.lastRecorded = this.ended.at(-1);
  }

  /** Whether the handler is still doing what an earlier attempt did. */
  get isRepeating(): boolean {
    return this.lastRecorded !== undefined;
  }

  /** The one whose turn it is. */
  get head(): StepRecord | undefined {
    return this.ended[this.next];
  }

  /** False for one that has not ended, or has arrived before. */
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

  /** For a step that the handler does not ask for, as happens once its code has changed. */
  passOver(record: StepRecord): void {
    this.passedOver.set(record.name, record);
    this.advance();
  }

  /** Gives a step that was passed over a new turn. */
  recall(name: string): void {
    const record = this.passedOver.get(name);
    if (record) this.ended.push(record);
  }
}

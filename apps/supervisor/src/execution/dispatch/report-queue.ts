import { attemptKey, type Report } from '#protocol';

/** The most reports of one attempt that are recorded in one batch. */
const MAX_BATCH = 1000;

export interface Recording {
  /**
   * Resolves once the messages are stored. The next batch need not wait for ends: no report follows an attempt's end.
   */
  messagesStored: Promise<void>;
  stored: Promise<unknown>;
}

interface Dependencies {
  record(reports: Report[]): Recording;
  /** Every report up to this number is stored. */
  acknowledge(seq: number): void;
  fail(error: unknown): void;
}

/**
 * Queues one worker's reports for Postgres. Each attempt's are stored in order, and do not wait for other attempts'.
 */
export class ReportQueue {
  /** For each attempt with a batch in flight, the reports that have arrived since. */
  private readonly waiting = new Map<string, Report[]>();
  /** The numbers of the reports that are not stored yet, lowest first. */
  private readonly unstored = new Set<number>();
  private lastSeq = 0;
  private acknowledged = 0;
  private isClosed = false;

  constructor(private readonly deps: Dependencies) {}

  add(reports: Report[]): void {
    const ready: Report[] = [];
    for (const report of reports) {
      this.unstored.add(report.seq);
      this.lastSeq = report.seq;
      (this.waiting.get(attemptKey(report)) ?? ready).push(report);
    }
    this.record(ready);
  }

  close(): void {
    this.isClosed = true;
  }

  private record(batch: Report[]): void {
    if (batch.length === 0 || this.isClosed) return;
    const keys = new Set(batch.map(attemptKey));
    for (const key of keys) if (!this.waiting.has(key)) this.waiting.set(key, []);

    const { messagesStored, stored } = this.deps.record(batch);
    // After a failure the attempts stay blocked: a later report must not be stored ahead of those that failed.
    messagesStored.then(
      () => this.record([...keys].flatMap((key) => this.nextOf(key))),
      () => undefined,
    );
    stored.then(
      () => this.acknowledge(batch),
      (error: unknown) => this.deps.fail(error),
    );
  }

  private nextOf(key: string): Report[] {
    const next = this.waiting.get(key)?.splice(0, MAX_BATCH) ?? [];
    if (next.length === 0) this.waiting.delete(key);
    return next;
  }

  private acknowledge(batch: Report[]): void {
    for (const { seq } of batch) this.unstored.delete(seq);
    const [firstUnstored = this.lastSeq + 1] = this.unstored;
    if (firstUnstored - 1 <= this.acknowledged) return;
    this.acknowledged = firstUnstored - 1;
    this.deps.acknowledge(this.acknowledged);
  }
}

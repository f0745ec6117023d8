import { attemptKey, type Report } from '#protocol';

/** For one attempt, in one go. */
const REPORTS_AT_ONCE = 1000;

export interface Recording {
  /** An attempt's next reports may follow once these have been heard, since nothing comes after its end. */
  heard: Promise<void>;
  stored: Promise<unknown>;
}

interface Surroundings {
  record(reports: Report[]): Recording;
  /** Every report up to this number is stored. */
  acknowledge(seq: number): void;
  fail(error: unknown): void;
}

/** One worker's reports on their way into Postgres. Each attempt's are stored in order, and wait for no other's. */
export class ReportLine {
  /** For each attempt that has reports under way, those that have come since. */
  private readonly held = new Map<string, Report[]>();
  /** The numbers of the reports that are not stored yet, lowest first. */
  private readonly unstored = new Set<number>();
  private lastSeq = 0;
  private acknowledged = 0;
  private isClosed = false;

  constructor(private readonly around: Surroundings) {}

  add(reports: Report[]): void {
    const free: Report[] = [];
    for (const report of reports) {
      this.unstored.add(report.seq);
      this.lastSeq = report.seq;
      (this.held.get(attemptKey(report)) ?? free).push(report);
    }
    this.record(free);
  }

  close(): void {
    this.isClosed = true;
  }

  private record(group: Report[]): void {
    if (group.length === 0 || this.isClosed) return;
    const keys = new Set(group.map(attemptKey));
    for (const key of keys) if (!this.held.has(key)) this.held.set(key, []);

    const { heard, stored } = this.around.record(group);
    // After a failure the attempts stay held: a later report must not be stored ahead of those that failed.
    heard.then(
      () => this.record([...keys].flatMap((key) => this.nextOf(key))),
      () => undefined,
    );
    stored.then(
      () => this.acknowledge(group),
      (error: unknown) => this.around.fail(error),
    );
  }

  private nextOf(key: string): Report[] {
    const next = this.held.get(key)?.splice(0, REPORTS_AT_ONCE) ?? [];
    if (next.length === 0) this.held.delete(key);
    return next;
  }

  private acknowledge(group: Report[]): void {
    for (const { seq } of group) this.unstored.delete(seq);
    const [firstUnstored = this.lastSeq + 1] = this.unstored;
    if (firstUnstored - 1 <= this.acknowledged) return;
    this.acknowledged = firstUnstored - 1;
    this.around.acknowledge(this.acknowledged);
  }
}

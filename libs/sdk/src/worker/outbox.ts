import { attemptKey, type EndReport, type Hello, type MessageReport, type Report } from '#protocol';

export type UnnumberedReport = Omit<MessageReport, 'seq'> | Omit<EndReport, 'seq'>;
type OpenAttempt = Hello['attempts'][number];

/** The worker's reports that no supervisor has acknowledged yet. */
export class Outbox {
  private lastSeq = 0;
  /** In order of number. */
  private readonly unacknowledged = new Map<number, Report>();
  private readonly open = new Map<string, OpenAttempt>();

  /** An attempt is the worker's until its end is acknowledged, and none of its steps is running. */
  recordAssigned(attempt: OpenAttempt): void {
    this.open.set(attemptKey(attempt), attempt);
  }

  add(report: UnnumberedReport): Report {
    const numbered = Object.assign(report, { seq: ++this.lastSeq });
    this.unacknowledged.set(numbered.seq, numbered);
    return numbered;
  }

  acknowledge(upTo: number): void {
    for (const [seq, report] of this.unacknowledged) {
      if (seq > upTo) break;
      this.unacknowledged.delete(seq);
      if (report.type === 'end' && !report.lingers) this.open.delete(attemptKey(report));
    }
  }

  get reports(): Iterable<Report> {
    return this.unacknowledged.values();
  }

  get attempts(): OpenAttempt[] {
    return [...this.open.values()];
  }

  get isEmpty(): boolean {
    return this.open.size === 0;
  }
}

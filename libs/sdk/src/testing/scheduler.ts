/** A wait that a task has opened. */
export interface OpenWait {
  name: string;
  /** On the simulated clock. Infinite while nothing is known to end it. */
  endsAt: number;
  /** A signal or an approval, which only the test can send. */
  needsScript: boolean;
  end(): void;
}

/**
 * Runs a trial's attempts one at a time, so that every run takes the same course. When no task can run, it moves the
 * simulated clock to the wait that ends first. It ends one wait at a time, so that every replay is tried.
 */
export class Scheduler {
  now = 0;
  /** In the order in which they were opened. */
  readonly waits = new Set<OpenWait>();
  private readonly ready: (() => Promise<void>)[] = [];

  enqueue(work: () => Promise<void>): void {
    this.ready.push(work);
  }

  async runUntilIdle(): Promise<void> {
    while (this.ready.length > 0 || this.waits.size > 0) {
      const work = this.ready.shift();
      if (work) await work();
      else this.endFirstWait();
    }
  }

  private endFirstWait(): void {
    let first: OpenWait | undefined;
    for (const wait of this.waits) {
      if (wait.endsAt < (first?.endsAt ?? Infinity)) first = wait;
      if (wait.endsAt <= this.now) break;
    }
    if (!first) {
      const names = [...this.waits].flatMap(({ name, needsScript }) => (needsScript ? name : []));
      throw new Error(
        `The task would wait for ever for "${names.join('", "')}". Add it to \`signals\` or \`approvals\`.`,
      );
    }
    this.now = first.endsAt;
    first.end();
  }
}

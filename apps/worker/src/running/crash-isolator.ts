import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { withinGrace } from '#sdk/executor';

const CRASHES_BEFORE_ISOLATION = 2;

/**
 * Finds which task crashes a host. Tasks that were running in an unexplained crash would be retried together, crash
 * together and all end as lost. So they run one at a time, and the next crash is down to one of them.
 */
export class CrashIsolator {
  private readonly crashes = new LRUCache<string, number>({ max: 10_000 });
  private readonly oneAtATime = pLimit(1);

  recordCrash(taskId: string): void {
    this.crashes.set(taskId, (this.crashes.get(taskId) ?? 0) + 1);
  }

  /** Resolves with undefined if `signal` aborts before the task's turn. */
  async run<Result>(
    taskId: string,
    signal: AbortSignal,
    run: () => Promise<Result>,
  ): Promise<Result | undefined> {
    if ((this.crashes.get(taskId) ?? 0) < CRASHES_BEFORE_ISOLATION) return run();
    let running: Promise<Result> | undefined;
    const turn = this.oneAtATime(() => (signal.aborted ? undefined : (running = run())));
    return (await withinGrace(turn, signal, 0)) ?? running;
  }
}

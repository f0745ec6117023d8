import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { withinGrace } from '#sdk/executor';

const DEATHS_BEFORE_SUSPICION = 2;

/**
 * The tasks that were in a host when it died for no known cause. Left alone they would meet there again and
 * again, and all end as lost. So they take turns, and the next death has one suspect.
 */
export class Suspects {
  private readonly deaths = new LRUCache<string, number>({ max: 10_000 });
  private readonly oneAtATime = pLimit(1);

  note(taskId: string): void {
    this.deaths.set(taskId, (this.deaths.get(taskId) ?? 0) + 1);
  }

  /** Gives nothing if `signal` aborts before the task's turn has come. */
  async inTurn<Result>(
    taskId: string,
    signal: AbortSignal,
    run: () => Promise<Result>,
  ): Promise<Result | undefined> {
    if ((this.deaths.get(taskId) ?? 0) < DEATHS_BEFORE_SUSPICION) return run();
    let running: Promise<Result> | undefined;
    const turn = this.oneAtATime(() => (signal.aborted ? undefined : (running = run())));
    return (await withinGrace(turn, signal, 0)) ?? running;
  }
}

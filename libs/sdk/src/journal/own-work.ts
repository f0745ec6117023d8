import { promiseHooks } from 'node:v8';

type Any = Promise<unknown>;

/**
 * Follows the asynchronous work that a handler starts, outside any step, when it is given a step's result. The wait
 * that is still open may be a race's loser, and a handler that has gone on to other work must not be parked on it.
 */
export class OwnWork {
  private made = new WeakSet<Any>();
  /** The unsettled ones that came from `await` or `then`, each with the promise that it follows. */
  private readonly following = new Map<Any, Any>();
  private isWaking = false;
  private isContinuing = false;
  private stopHooks?: () => void;

  constructor(private readonly onChange: () => void) {}

  /** Code that has gone back to a promise from before is taken to be waiting for a step again. */
  get isUnderWay(): boolean {
    return this.following.size > 0 && [...this.following.values()].every((parent) => this.made.has(parent));
  }

  /** Must be called in a turn of its own, so that all that runs until the microtasks are done is the handler's. */
  watch(wake: () => void): void {
    this.stopHooks ??= this.startHooks();
    this.isWaking = true;
    wake();
    // A tick that a microtask queues runs once all microtasks are done.
    queueMicrotask(() =>
      process.nextTick(() => {
        this.isWaking = false;
        if (!this.isUnderWay) this.forget();
      }),
    );
  }

  forget(): void {
    if (!this.stopHooks) return;
    this.stopHooks();
    this.stopHooks = undefined;
    this.isContinuing = false;
    this.made = new WeakSet();
    this.following.clear();
  }

  private startHooks(): () => void {
    return promiseHooks.createHook({
      init: (promise: Any, parent: Any | undefined) => {
        if (!this.isWaking && !this.isContinuing) return;
        this.made.add(promise);
        if (parent) this.following.set(promise, parent);
      },
      before: (promise: Any) => (this.isContinuing = this.made.has(promise)),
      after: () => (this.isContinuing = false),
      settled: (promise: Any) => {
        if (this.following.delete(promise)) this.onChange();
      },
    }) as () => void;
  }
}

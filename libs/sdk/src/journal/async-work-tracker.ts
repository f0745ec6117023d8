import { promiseHooks } from 'node:v8';

type AnyPromise = Promise<unknown>;

/**
 * Tracks the asynchronous work that a handler starts, outside any step, after it receives a step's result. A wait that
 * is still open may have lost a race, and a handler that has moved on to other work must not be parked on it.
 */
export class AsyncWorkTracker {
  private created = new WeakSet<AnyPromise>();
  /** Unsettled promises made by `await` or `then`, each with the promise that it is chained to. */
  private readonly parents = new Map<AnyPromise, AnyPromise>();
  private isWaking = false;
  private isContinuing = false;
  private stopHooks?: () => void;

  constructor(private readonly onChange: () => void) {}

  /** The handler awaits something. If that promise was made before tracking began, it may be waiting for a step. */
  get mayBeBusy(): boolean {
    return this.parents.size > 0;
  }

  get isBusy(): boolean {
    return this.mayBeBusy && [...this.parents.values()].every((parent) => this.created.has(parent));
  }

  /** Must be called in its own event-loop turn, so that every microtask that follows belongs to the handler. */
  watch(wake: () => void): void {
    this.stopHooks ??= this.startHooks();
    this.isWaking = true;
    wake();
    // A tick that a microtask queues runs once all microtasks are done.
    queueMicrotask(() =>
      process.nextTick(() => {
        this.isWaking = false;
        if (!this.mayBeBusy) this.reset();
      }),
    );
  }

  reset(): void {
    if (!this.stopHooks) return;
    this.stopHooks();
    this.stopHooks = undefined;
    this.isContinuing = false;
    this.created = new WeakSet();
    this.parents.clear();
  }

  private startHooks(): () => void {
    return promiseHooks.createHook({
      init: (promise: AnyPromise, parent: AnyPromise | undefined) => {
        if (!this.isWaking && !this.isContinuing) return;
        this.created.add(promise);
        if (parent) this.parents.set(promise, parent);
      },
      before: (promise: AnyPromise) => (this.isContinuing = this.created.has(promise)),
      after: () => (this.isContinuing = false),
      settled: (promise: AnyPromise) => {
        if (this.parents.delete(promise)) this.onChange();
      },
    }) as () => void;
  }
}

import { promiseHooks } from 'node:v8';

/** A promise that tells when something starts to wait for it, which `await` does through `then` for a subclass. */
export class StepPromise<Value> extends Promise<Value> {
  onAwaited?: () => void;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  override then<Next = Value, Caught = never>(
    onValue?: ((value: Value) => Next | PromiseLike<Next>) | null,
    onError?: ((error: unknown) => Caught | PromiseLike<Caught>) | null,
  ): Promise<Next | Caught> {
    this.onAwaited?.();
    return super.then(onValue, onError);
  }

  /** A handler need not await every step, as when another has won a race. */
  ignoreRejection(): void {
    void super.then(undefined, () => undefined);
  }
}

/** What a handler was left doing: nothing new, waiting for a promise that it had before, or work of its own. */
export type Activity = 'none' | 'older' | 'own';

/**
 * Calls `wake`, and reports what the code that it sets off leaves pending. It must be called from a turn of its own,
 * so that every promise which is made until the microtasks run out is that code's.
 */
export function observe(wake: () => void, report: (activity: Activity) => void): void {
  const made = new Set<Promise<unknown>>();
  /** Each with the promise that it follows, if it came from `await` or `then`. */
  const unsettled = new Map<Promise<unknown>, Promise<unknown> | undefined>();
  const stop = promiseHooks.createHook({
    init: (promise, parent) => {
      made.add(promise);
      unsettled.set(promise, parent);
    },
    settled: (promise) => unsettled.delete(promise),
  }) as () => void;

  const conclude = () => {
    stop();
    if (unsettled.size === 0) report('none');
    else report([...unsettled.values()].some((parent) => parent && !made.has(parent)) ? 'older' : 'own');
  };
  wake();
  // A tick that a microtask queues runs once all microtasks are done.
  queueMicrotask(() => process.nextTick(conclude));
}

/** A promise that reports when it is awaited. For a subclass of Promise, `await` calls `then`. */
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

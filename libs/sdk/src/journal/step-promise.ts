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

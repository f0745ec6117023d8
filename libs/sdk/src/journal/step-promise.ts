/** A promise that reports when it is awaited. For a subclass of Promise, `await` calls `then`. */
export class StepPromise<Value> extends Promise<Value> {
  onAwaited?: (isRead: boolean) => void;
  private subscribers = 0;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  static of<Value>(promise: Promise<Value>): StepPromise<Value> {
    const step = new StepPromise<Value>((resolve) => resolve(promise));
    step.ignoreRejection();
    return step;
  }

  /** A race counts only if this has won it. */
  get hasSubscriber(): boolean {
    return this.subscribers > 0;
  }

  override then<Next = Value, Caught = never>(
    onValue?: ((value: Value) => Next | PromiseLike<Next>) | null,
    onError?: ((error: unknown) => Caught | PromiseLike<Caught>) | null,
  ): Promise<Next | Caught> {
    this.subscribers++;
    this.onAwaited?.(Boolean(onValue));
    return super.then(onValue, onError);
  }

  /** As `then`, but this step counts as awaited only once the promise that is returned is. */
  map<Next>(convert: (value: Value) => Promise<Next>): StepPromise<Next> {
    const mapped = StepPromise.of(super.then(convert));
    mapped.onAwaited = (isRead) => this.onAwaited?.(isRead);
    return mapped;
  }

  /** The winner is told by identity, so this is for a step whose result is an object. */
  enterRace(race: Promise<unknown>): void {
    this.subscribers--;
    let own: unknown = Symbol('unsettled');
    const keep = (result: unknown) => (own = result);
    const count = (winner: unknown) => winner === own && this.subscribers++;
    void super.then(keep, keep);
    void race.then(count, count);
  }

  /** A handler need not await every step, as when another has won a race. */
  ignoreRejection(): void {
    void super.then(undefined, () => undefined);
  }
}

/** Converts a step's result without awaiting it, which would let the task park. */
export function mapStep<Value, Next>(
  step: Promise<Value>,
  convert: (value: Value) => Promise<Next>,
): Promise<Next> {
  // Any other promise belongs to an attempt that is over, and never gives a value.
  return step instanceof StepPromise ? (step as StepPromise<Value>).map(convert) : (step as Promise<never>);
}

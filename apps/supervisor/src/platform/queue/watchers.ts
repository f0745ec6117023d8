/** One caller's subscription to a key. A wake-up that comes while it is busy is kept for its next wait. */
export class Watch<Value = unknown> {
  closed = false;
  /** What the latest wake-up brought, if anything. */
  value?: Value;
  private woken = false;
  private resume?: () => void;

  constructor(private readonly onClose: () => void) {}

  /** Resolves true at a wake-up, and false after `ms` or once closed. */
  async next(ms: number): Promise<boolean> {
    if (!this.woken && !this.closed) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.resume = resolve;
        timer = setTimeout(resolve, ms);
      });
      clearTimeout(timer);
    }
    const { woken } = this;
    this.woken = false;
    return woken;
  }

  wake(value?: Value): void {
    this.value = value;
    this.woken = true;
    this.resume?.();
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.onClose();
    this.resume?.();
  }
}

/** The open watches, by key. */
export class Watchers<Value = unknown> {
  private readonly byKey = new Map<string, Set<Watch<Value>>>();
  private closed = false;

  watch(key: string): Watch<Value> {
    const watches = this.byKey.get(key) ?? new Set();
    const watch = new Watch<Value>(() => {
      watches.delete(watch);
      if (watches.size === 0) this.byKey.delete(key);
    });
    this.byKey.set(key, watches.add(watch));
    if (this.closed) watch.close();
    return watch;
  }

  keys(): string[] {
    return [...this.byKey.keys()];
  }

  wake(key: string, value?: Value): void {
    for (const watch of this.byKey.get(key) ?? []) watch.wake(value);
  }

  /** Closes every watch, including any opened later, so that the server can stop. */
  close(): void {
    this.closed = true;
    for (const watches of this.byKey.values()) for (const watch of watches) watch.close();
  }
}

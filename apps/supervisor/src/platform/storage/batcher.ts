import { isUnavailable } from './outage.js';

interface Call<Item, Result> {
  items: Item[];
  resolve: (results: Result[]) => void;
  reject: (error: unknown) => void;
}

const MAX_ITEMS = 1000;
const MAX_BYTES = 16 * 1024 * 1024;

/**
 * Group commit: one `flush` is in flight at a time, and the next carries whatever gathered meanwhile. There is
 * no timer, so a lone call waits for nothing. `flush` gives one result for each item, in order.
 */
export class Batcher<Item, Result = void> {
  private waiting: Call<Item, Result>[] = [];
  private busy = false;

  constructor(
    private readonly flush: (items: Item[]) => Promise<Result[]>,
    private readonly bytesOf: (item: Item) => number = () => 0,
  ) {}

  async add(item: Item): Promise<Result> {
    const [result] = await this.addAll([item]);
    return result as Result;
  }

  /** The items of one call always share a flush, so they succeed or fail together. */
  addAll(items: Item[]): Promise<Result[]> {
    if (items.length === 0) return Promise.resolve([]);
    return new Promise((resolve, reject) => {
      this.waiting.push({ items, resolve, reject });
      if (this.busy) return;
      this.busy = true;
      setImmediate(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) await this.settle(this.takeGroup());
    this.busy = false;
  }

  private takeGroup(): Call<Item, Result>[] {
    let calls = 0;
    let count = 0;
    let bytes = 0;
    for (const { items } of this.waiting) {
      if (count >= MAX_ITEMS || bytes >= MAX_BYTES) break;
      calls++;
      count += items.length;
      for (const item of items) bytes += this.bytesOf(item);
    }
    return this.waiting.splice(0, calls);
  }

  private async settle(group: Call<Item, Result>[]): Promise<void> {
    try {
      const results = await this.flush(group.flatMap((call) => call.items));
      let start = 0;
      for (const { items, resolve } of group) {
        resolve(results.slice(start, start + items.length));
        start += items.length;
      }
    } catch (error) {
      await this.fail(group, error);
    }
  }

  private async fail(group: Call<Item, Result>[], error: unknown): Promise<void> {
    if (isUnavailable(error) || group.length === 1) {
      for (const call of group) call.reject(error);
      return;
    }
    // One bad row must not fail its neighbours, so halve the group until it stands alone.
    const half = Math.ceil(group.length / 2);
    await this.settle(group.slice(0, half));
    await this.settle(group.slice(half));
  }
}

import { LRUCache } from 'lru-cache';

export interface Rate {
  perSecond: number;
  /** How many may come at once. */
  burst: number;
}

/** A rate limit for each of many names. Each replica counts by itself. */
export class TokenBuckets {
  private readonly buckets = new LRUCache<string, { left: number; at: number }>({ max: 20_000 });

  hasToken(name: string, rate: Rate): boolean {
    return this.refilled(name, rate).left >= 1;
  }

  /** False if the bucket is empty. */
  take(name: string, rate: Rate): boolean {
    const bucket = this.refilled(name, rate);
    if (bucket.left < 1) return false;
    bucket.left--;
    return true;
  }

  private refilled(name: string, { perSecond, burst }: Rate): { left: number } {
    const now = performance.now();
    const bucket = this.buckets.get(name) ?? { left: burst, at: now };
    bucket.left = Math.min(burst, bucket.left + ((now - bucket.at) / 1000) * perSecond);
    bucket.at = now;
    this.buckets.set(name, bucket);
    return bucket;
  }
}

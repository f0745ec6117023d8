import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { LIMITS, Refusal } from '#protocol';
import { Config } from '../../config/index.js';
import { TokenBuckets } from '../../platform/index.js';

const RATE = { perSecond: LIMITS.wrongKeysPerMinute / 60, burst: LIMITS.wrongKeysPerMinute };

/**
 * Rate-limits wrong keys by IP address. An address over the limit is refused any key that it has not tried before, right
 * or wrong. Keys that it has tried are still checked, so neither a guesser nor a worker with a revoked key can lock out
 * other clients at the same address.
 */
@Injectable()
export class KeyGuessLimiter {
  private readonly wrong = new TokenBuckets();
  private readonly tried = new LRUCache<string, true>({ max: 50_000 });

  constructor(private readonly config: Config) {}

  async check<Key>(
    request: IncomingMessage,
    hash: string,
    find: () => Promise<Key | undefined>,
  ): Promise<Key | undefined> {
    const address = this.addressOf(request);
    const pair = `${address} ${hash}`;
    if (this.tried.get(pair)) return find();

    if (!this.wrong.hasToken(address, RATE)) {
      throw new Refusal('rate_limited', 'Too many wrong keys have come from this address. Wait a minute.');
    }
    const key = await find();
    // Guesses that were made at once have all passed the check above.
    const isOverLimit = key ? !this.wrong.hasToken(address, RATE) : !this.wrong.take(address, RATE);
    if (isOverLimit) return this.check(request, hash, find);
    this.tried.set(pair, true);
    return key;
  }

  /** Each proxy adds the address that it saw. The client may have forged any entries before those. */
  private addressOf({ socket, headers }: IncomingMessage): string {
    const { proxies } = this.config.settings;
    const forwarded =
      proxies > 0 ? headers['x-forwarded-for']?.toString().split(',').at(-proxies) : undefined;
    return forwarded?.trim() ?? socket.remoteAddress ?? '';
  }
}

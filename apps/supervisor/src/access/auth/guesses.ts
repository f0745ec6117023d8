import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { LIMITS, Refusal } from '#protocol';
import { Config } from '../../config/index.js';
import { TokenBuckets } from '../../platform/index.js';

const RATE = { perSecond: LIMITS.wrongKeysPerMinute / 60, burst: LIMITS.wrongKeysPerMinute };

/**
 * Slows whoever guesses keys. An address that has tried too many gets no answer on a new one, right or wrong. Those
 * that it has tried before are still checked, so a guesser cannot lock out the others behind its proxy, nor a worker
 * with a revoked key its neighbours.
 */
@Injectable()
export class Guesses {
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

    if (!this.wrong.hasRoom(address, RATE)) {
      throw new Refusal('rate_limited', 'Too many wrong keys have come from this address. Wait a minute.');
    }
    const key = await find();
    // Guesses that were made at once have all passed the check above.
    const isTooLate = key ? !this.wrong.hasRoom(address, RATE) : !this.wrong.take(address, RATE);
    if (isTooLate) return this.check(request, hash, find);
    this.tried.set(pair, true);
    return key;
  }

  /** Each proxy adds the address that it saw. Whatever stands before those, the client may have written. */
  private addressOf({ socket, headers }: IncomingMessage): string {
    const { proxies } = this.config.settings;
    const forwarded =
      proxies > 0 ? headers['x-forwarded-for']?.toString().split(',').at(-proxies) : undefined;
    return forwarded?.trim() ?? socket.remoteAddress ?? '';
  }
}

import { randomFillSync } from 'node:crypto';
import { v7 } from 'uuid';

const POOL_BYTES = 8192;

let pool = Buffer.alloc(0);
let used = 0;

/** A few secure random bytes. Asking the system costs as much as encrypting a small payload, so it is asked in bulk. */
export function fewRandomBytes(count: number): Buffer {
  if (used + count > pool.length) {
    pool = randomFillSync(Buffer.alloc(POOL_BYTES));
    used = 0;
  }
  used += count;
  return pool.subarray(used - count, used);
}

let msecs = 0;
let seq = 0;

/** A UUIDv7. Those of one process rise, even within a millisecond or when the clock is set back. */
export function newId(): string {
  const now = Date.now();
  if (now > msecs) {
    msecs = now;
    // The top bit is left clear, so that the counter does not overflow.
    seq = fewRandomBytes(4).readUInt32BE() >>> 1;
  }
  return v7({ msecs, seq: seq++, random: fewRandomBytes(16) });
}

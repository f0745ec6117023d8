import { Injectable } from '@nestjs/common';
import { stringify as stableJson } from 'safe-stable-stringify';
import { Refusal } from '#protocol';
import { Codec, isDuplicate } from '../../../platform/index.js';
import { TaskReads } from '../read/index.js';
import type { NewTask } from '../store/index.js';

export function mismatch(key: string, place = ''): Refusal {
  const subject = `${place && `${place}idempotencyKey: `}The idempotency key ${JSON.stringify(key)}`;
  return new Refusal(
    'idempotency_mismatch',
    `${subject} was already used for a different request. Use a new key.`,
  );
}

@Injectable()
export class Idempotency {
  constructor(
    private readonly codec: Codec,
    private readonly reads: TaskReads,
  ) {}

  /** The same for the same request, whatever its spacing or key order. It is keyed, so it reveals no input. */
  fingerprintOf(request: object): string {
    return this.codec.sign('idempotency', stableJson(request));
  }

  /** Calls `create`, which gives the id of its root, unless the key has made one before. */
  async once(
    { tenant, key, request }: { tenant: string; key: string | undefined; request: object },
    create: (idempotency: NewTask['idempotency']) => Promise<string>,
  ): Promise<{ id: string; replayed: boolean }> {
    if (key === undefined) return { id: await create(undefined), replayed: false };
    const fingerprint = this.fingerprintOf(request);
    for (;;) {
      const earlier = await this.reads.usedKey({ tenant, key });
      if (earlier && earlier.fingerprint !== fingerprint) throw mismatch(key);
      if (earlier) return { id: earlier.taskId, replayed: true };
      try {
        return { id: await create({ key, fingerprint }), replayed: false };
      } catch (error) {
        if (!isDuplicate(error)) throw error;
      }
    }
  }
}

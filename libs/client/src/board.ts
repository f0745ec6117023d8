import type { BoardEntry, Page } from '#protocol';
import { type Backoff, backoffDelay } from '#util/backoff';
import { ApiError } from './errors.js';
import type { CallOptions, PageOptions, SubmitOptions } from './options.js';
import { randomKey, type Routes, submission } from './routes.js';
import { sleep } from './sleep.js';

export interface WriteOptions extends SubmitOptions {
  /** Only if the key is still at this version; null for only if it has no value. */
  ifVersion?: number | null;
}

export type Merge<Value> = (current: Value | undefined) => Value | Promise<Value>;

const CONFLICT_BACKOFF: Backoff = { firstMs: 20, maxMs: 500, jitter: [0, 1] };

const keyPath = (key: string) => `/v1/board/${encodeURIComponent(key)}`;

/** A `catch` handler that turns an API error with this code into undefined. */
const ignoreCode = (code: ApiError['code']) => (error: unknown) => {
  if (error instanceof ApiError && error.code === code) return undefined;
  throw error;
};

export class Board {
  constructor(private readonly routes: Routes) {}

  /** Nothing if the key has no value. */
  get<Value = unknown>(key: string, options: CallOptions = {}): Promise<BoardEntry<Value> | undefined> {
    return this.routes
      .call<BoardEntry<Value>>({ path: keyPath(key) }, options)
      .catch(ignoreCode('not_found'));
  }

  put<Value>(key: string, value: Value, options: WriteOptions = {}): Promise<BoardEntry<Value>> {
    const { ifVersion } = options;
    const call = submission(keyPath(key), { value }, options);
    const headers = {
      ...call.headers,
      'if-match': typeof ifVersion === 'number' ? `"${ifVersion}"` : undefined,
      'if-none-match': ifVersion === null ? '*' : undefined,
    };
    return this.routes.call({ ...call, method: 'PUT', headers }, options);
  }

  /** Writes what `merge` makes of the value. If another writes first, `merge` is applied to theirs. */
  async update<Value>(
    key: string,
    merge: Merge<Value>,
    options: SubmitOptions = {},
  ): Promise<BoardEntry<Value>> {
    // One key for all tries, so that a write whose answer was lost is not merged in again.
    const { idempotencyKey = randomKey(), signal } = options;
    for (let conflicts = 1; ; conflicts++) {
      const current = await this.get<Value>(key, options);
      const write = { ...options, idempotencyKey, ifVersion: current?.version ?? null };
      const written = await this.put(key, await merge(current?.value), write).catch(
        ignoreCode('precondition_failed'),
      );
      if (written) return written;
      await sleep(backoffDelay(conflicts, CONFLICT_BACKOFF), signal);
    }
  }

  list(options: PageOptions = {}): Promise<Page<BoardEntry>> {
    return this.routes.page('/v1/board', options);
  }

  delete(key: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: keyPath(key) }, options);
  }
}

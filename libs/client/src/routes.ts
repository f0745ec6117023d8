import type { Page } from '#protocol';
import type { CallOptions, PageOptions, SubmitOptions } from './options.js';
import type { Call, Transport } from './transport.js';

/** Not `randomUUID`, which a browser withholds from a page that came over plain HTTP. */
export const randomKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** A POST with an idempotency key, which is safe to retry. */
export function submission(
  path: string,
  body: unknown,
  { idempotencyKey, traceparent }: SubmitOptions,
): Call {
  // A header holds only ASCII, and the supervisor strips one pair of quotes.
  const key = `"${(idempotencyKey ?? randomKey()).replace(/[^ -~]+/g, encodeURIComponent)}"`;
  return { method: 'POST', path, body, headers: { 'idempotency-key': key, traceparent } };
}

/** Calls on behalf of a tenant. */
export class Routes {
  constructor(
    readonly transport: Transport,
    readonly tenant: string | undefined,
  ) {}

  call<Answer>(call: Call, options: CallOptions): Promise<Answer> {
    return this.transport.json(this.scoped(call, options));
  }

  page<Item>(path: string, options: PageOptions): Promise<Page<Item>> {
    return this.call({ path, query: { limit: options.limit, cursor: options.cursor } }, options);
  }

  scoped(call: Call, { tenant = this.tenant, signal, retryFor }: CallOptions): Call {
    return { ...call, query: { ...call.query, tenant }, signal, retryFor };
  }
}

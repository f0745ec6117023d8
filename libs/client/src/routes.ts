import type { Page } from '#protocol';
import type { CallOptions, PageOptions } from './options.js';
import type { Call, Transport } from './transport.js';

/** Calls on behalf of a tenant. */
export class Routes {
  constructor(
    readonly transport: Transport,
    private readonly tenant: string | undefined,
  ) {}

  call<Answer>(call: Call, options: CallOptions): Promise<Answer> {
    return this.transport.json(this.scoped(call, options));
  }

  page<Item>(path: string, options: PageOptions): Promise<Page<Item>> {
    return this.call({ path, query: { limit: options.limit, cursor: options.cursor } }, options);
  }

  scoped(call: Call, { tenant = this.tenant, signal }: CallOptions): Call {
    return { ...call, query: { ...call.query, tenant }, signal };
  }
}

import type { Key, KeyRequest, NewKey, Page } from '#protocol';
import type { CallOptions, PageOptions } from './options.js';
import type { Routes } from './routes.js';

export class Keys {
  constructor(private readonly routes: Routes) {}

  /** The answer is the only place where the key is shown. It is bound to a tenant only if the request names one. */
  create(request: KeyRequest, { signal }: CallOptions = {}): Promise<NewKey> {
    return this.routes.transport.json({
      method: 'POST',
      path: '/v1/keys',
      body: request,
      signal,
      once: true,
    });
  }

  list(options: PageOptions = {}): Promise<Page<Key>> {
    return this.routes.page('/v1/keys', options);
  }

  revoke(id: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: `/v1/keys/${encodeURIComponent(id)}` }, options);
  }
}

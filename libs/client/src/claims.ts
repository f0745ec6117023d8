import type { KeyClaim, Page } from '#protocol';
import type { CallOptions, PageOptions } from './options.js';
import type { Routes } from './routes.js';

const claimPath = (key: string) => `/v1/claims/${encodeURIComponent(key)}`;

export class Claims {
  constructor(private readonly routes: Routes) {}

  /** With an attempt's token. Says whether its task holds the key. */
  async take(key: string, options: CallOptions = {}): Promise<boolean> {
    return (await this.routes.call<{ won: boolean }>({ method: 'PUT', path: claimPath(key) }, options)).won;
  }

  get(key: string, options: CallOptions = {}): Promise<KeyClaim> {
    return this.routes.call({ path: claimPath(key) }, options);
  }

  list(options: PageOptions = {}): Promise<Page<KeyClaim>> {
    return this.routes.page('/v1/claims', options);
  }

  /** Frees a key whose task has succeeded. */
  delete(key: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: claimPath(key) }, options);
  }
}

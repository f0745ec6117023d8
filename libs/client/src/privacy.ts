import type { SecretStatus } from '#protocol';
import type { CallOptions } from './options.js';
import type { Routes } from './routes.js';

export class Privacy {
  constructor(private readonly routes: Routes) {}

  /** How far a change of `GODMODE_SECRET` has got. */
  secretStatus({ signal }: Pick<CallOptions, 'signal'> = {}): Promise<SecretStatus> {
    return this.routes.transport.json({ path: '/v1/secret', signal });
  }
}

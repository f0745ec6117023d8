import { Injectable } from '@nestjs/common';
import { type AttemptRef, Refusal } from '#protocol';
import { Database } from '../storage/index.js';
import type { Caller } from './access.js';
import { hashKey, KeyStore } from './key-store.js';
import { POD_MARK, Tokens } from './tokens.js';

const RUNNING_ATTEMPT = {
  name: 'tenant of a running attempt',
  text: 'SELECT tenant FROM godmode.tasks WHERE id = $1 AND attempt = $2 AND worker_id IS NOT NULL',
};

/** Turns a credential into a caller, or refuses it. */
@Injectable()
export class Authenticator {
  constructor(
    private readonly keys: KeyStore,
    private readonly tokens: Tokens,
    private readonly database: Database,
  ) {}

  async byHeader(authorization: string | undefined): Promise<Caller> {
    const credential = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
    if (!credential) throw new Refusal('unauthorized', 'Send a key, as "Authorization: Bearer KEY".');

    const [token = '', pod] = credential.split(POD_MARK);
    const attempt = this.tokens.readAttempt(token);
    if (attempt) return { ...(await this.byAttempt(attempt)), pod };
    const key = await this.keys.findByHash(hashKey(credential));
    if (!key) throw new Refusal('unauthorized', 'This key is not known here.');
    return key;
  }

  async byCookie(cookie: string): Promise<Caller> {
    const keyHash = this.tokens.readBrowser('cookie', cookie);
    const key = keyHash && (await this.keys.findByHash(keyHash));
    if (!key) throw new Refusal('unauthorized', 'This sign-in has expired. Sign in again at /sign-in.');
    return key;
  }

  // Never cached, so that a token dies with its attempt.
  private async byAttempt({ taskId, attempt }: AttemptRef): Promise<Caller> {
    const [task] = await this.database.run<{ tenant: string }>(RUNNING_ATTEMPT, [taskId, attempt]);
    if (!task) throw new Refusal('unauthorized', 'The attempt that this token belongs to has ended.');
    return {
      name: `task ${taskId}`,
      scopes: ['submit', 'read'],
      tenant: task.tenant,
      attempt: { taskId, attempt },
    };
  }
}

import { Injectable } from '@nestjs/common';
import { LIMITS, Refusal } from '#protocol';
import { DutyScheduler, type Duty } from '../../platform/index.js';
import { Authenticator, credentialOf } from './authenticator.js';
import type { Caller } from './caller.js';

interface OpenConnections {
  caller: Caller;
  closers: Set<() => void>;
  isRevoked: boolean;
}

/** Closes a key's requests and sockets once it is revoked or expires, and a token's once its attempt ends. */
@Injectable()
export class RevocationWatcher implements Duty {
  private readonly open = new Map<string, OpenConnections>();

  constructor(
    private readonly authenticator: Authenticator,
    duties: DutyScheduler,
  ) {
    duties.every(750, this);
  }

  /** Gives a function that stops watching. */
  watch(caller: Caller, close: () => void): () => void {
    const credential = credentialOf(caller);
    const open = this.open.get(credential) ?? { caller, closers: new Set(), isRevoked: false };
    this.open.set(credential, open);
    open.closers.add(close);
    return () => {
      if (open.closers.delete(close) && open.closers.size === 0) this.open.delete(credential);
    };
  }

  assertBelowOpenLimit(caller: Caller): void {
    if ((this.open.get(credentialOf(caller))?.closers.size ?? 0) < LIMITS.openPerKey) return;
    throw new Refusal('rate_limited', `One key may have ${LIMITS.openPerKey} streams and sockets open.`);
  }

  /** Connections are closed one tick after the check fails, since a request may itself end its attempt or revoke its key. */
  async tick(): Promise<void> {
    const checks = [...this.open.values()].map(async (open) => {
      if (open.isRevoked) for (const close of open.closers) close();
      else open.isRevoked = !(await this.authenticator.isLive(open.caller));
    });
    await Promise.all(checks);
  }
}

import { Injectable } from '@nestjs/common';
import { LIMITS, Refusal } from '#protocol';
import { Duties, type Duty } from '../../platform/index.js';
import { Authenticator, credentialOf } from './authenticator.js';
import type { Caller } from './caller.js';

interface Open {
  caller: Caller;
  closers: Set<() => void>;
  isDead: boolean;
}

/** Closes what a key has open once it is revoked or expires, and what a token has once its attempt ends. */
@Injectable()
export class Revocations implements Duty {
  private readonly open = new Map<string, Open>();

  constructor(
    private readonly authenticator: Authenticator,
    duties: Duties,
  ) {
    duties.every(750, this);
  }

  /** Gives a function that stops watching. */
  watch(caller: Caller, close: () => void): () => void {
    const credential = credentialOf(caller);
    const open = this.open.get(credential) ?? { caller, closers: new Set(), isDead: false };
    this.open.set(credential, open);
    open.closers.add(close);
    return () => {
      if (open.closers.delete(close) && open.closers.size === 0) this.open.delete(credential);
    };
  }

  assertRoomFor(caller: Caller): void {
    if ((this.open.get(credentialOf(caller))?.closers.size ?? 0) < LIMITS.openPerKey) return;
    throw new Refusal('rate_limited', `One key may have ${LIMITS.openPerKey} streams and sockets open.`);
  }

  /** It closes a tick after it has found out, since a request may itself end its attempt or revoke its key. */
  async tick(): Promise<void> {
    const checks = [...this.open.values()].map(async (open) => {
      if (open.isDead) for (const close of open.closers) close();
      else open.isDead = !(await this.authenticator.isLive(open.caller));
    });
    await Promise.all(checks);
  }
}

import { Injectable } from '@nestjs/common';
import { SetupError } from '#protocol';
import { log } from '#telemetry';
import { Config } from '../../config/index.js';
import { Codec, DutyScheduler, type Duty } from '../../platform/index.js';
import { Keyring } from './keyring.js';
import { Reencrypter } from './reencrypter.js';

/** A replica that is silent for this long is dead, and a write that it began this long ago is over. */
export const DEAD_AFTER_LEASES = 3;

/** Renews this replica's registration in the keyring, and advances a change of secret. */
@Injectable()
export class KeyringHeartbeat implements Duty {
  private readonly deadAfterMs: number;
  private healthySince = Infinity;
  private renewedAt = -Infinity;

  constructor(
    private readonly keyring: Keyring,
    private readonly codec: Codec,
    private readonly reencrypter: Reencrypter,
    { settings: { leaseMs } }: Config,
    duties: DutyScheduler,
  ) {
    this.deadAfterMs = DEAD_AFTER_LEASES * leaseMs;
    duties.every(leaseMs / 2, this);
  }

  async tick(): Promise<void> {
    try {
      const { keyId, oldKeyIds } = await this.keyring.renew(
        this.mayExpireReplicas() ? this.deadAfterMs : undefined,
      );
      this.renewedAt = performance.now();
      if (keyId !== this.codec.keyId) await this.keyring.switchIfAllAgree();
      if (oldKeyIds.length > 0) this.reencrypter.wake(this.deadAfterMs);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      log.error(`The secret changed while this supervisor was cut off, so it stops. ${error.message}`);
      process.kill(process.pid, 'SIGTERM');
    }
  }

  /** After an outage every replica looks dead, so none is expired until this one has been renewing for `deadAfterMs`. */
  private mayExpireReplicas(): boolean {
    const now = performance.now();
    if (now - this.renewedAt > this.deadAfterMs / 2) this.healthySince = now;
    return now - this.healthySince >= this.deadAfterMs;
  }
}

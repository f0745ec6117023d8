import { Injectable } from '@nestjs/common';
import { Refusal } from '#protocol';
import type { ProviderConfig } from '../../config/index.js';
import { Hints } from '../../platform/index.js';
import { PermitQueue, type PermitRequest, type PermitResult } from './permit-queue.js';
import { ReservationLedger } from './reservation-ledger.js';

export const stoppingError = () => new Refusal('unavailable', 'This supervisor is stopping. Try again.');

/** Makes calls wait for their provider's permit and for their budgets, in a PermitQueue for each provider. */
@Injectable()
export class ProviderLimiter {
  readonly queues = new Map<ProviderConfig, PermitQueue>();
  private isClosed = false;

  constructor(
    private readonly ledger: ReservationLedger,
    hints: Hints,
  ) {
    hints.on('permits', () => {
      for (const queue of this.queues.values()) queue.wake();
    });
  }

  assertOpen(): void {
    if (this.isClosed) throw stoppingError();
  }

  wait(provider: ProviderConfig, request: PermitRequest, signal: AbortSignal): Promise<PermitResult> {
    this.assertOpen();
    const queue = this.queues.get(provider) ?? new PermitQueue(provider, this.ledger);
    this.queues.set(provider, queue);
    return queue.wait(request, signal);
  }

  /** Rejects the waiting calls. They have cost nothing yet, and can be retried on another replica. */
  close(): void {
    this.isClosed = true;
    for (const queue of this.queues.values()) queue.rejectAll(stoppingError());
  }
}

import { Injectable } from '@nestjs/common';
import { Refusal } from '#protocol';
import type { ProviderConfig } from '../../config/index.js';
import { Hints } from '../../platform/index.js';
import { Ledger } from './ledger.js';
import { type Applicant, type FinalRuling, PermitLine } from './permit-line.js';

export const stopping = () => new Refusal('unavailable', 'This supervisor is stopping. Try again.');

/** Where calls wait for their provider's permit, and for room in their budgets. */
@Injectable()
export class Permits {
  readonly lines = new Map<ProviderConfig, PermitLine>();
  private isClosed = false;

  constructor(
    private readonly ledger: Ledger,
    hints: Hints,
  ) {
    hints.on('permits', () => {
      for (const line of this.lines.values()) line.wake();
    });
  }

  assertOpen(): void {
    if (this.isClosed) throw stopping();
  }

  wait(provider: ProviderConfig, applicant: Applicant, signal: AbortSignal): Promise<FinalRuling> {
    this.assertOpen();
    const line = this.lines.get(provider) ?? new PermitLine(provider, this.ledger);
    this.lines.set(provider, line);
    return line.wait(applicant, signal);
  }

  /** Those that wait have cost nothing yet, and can ask another replica. */
  close(): void {
    this.isClosed = true;
    for (const line of this.lines.values()) line.turnAwayAll(stopping());
  }
}

import { Injectable } from '@nestjs/common';
import { type AttemptRef, PERIODS } from '#protocol';
import { LineageReads } from '../tasks/read/index.js';
import { tenantAccount } from './store/index.js';

export interface PayerRef extends Partial<AttemptRef> {
  tenant: string;
}

/** Who pays for a model call. */
export interface Payer extends PayerRef {
  /** Empty if there is no task. */
  agent: string;
  /** The accounts that the call is charged to, outermost first. */
  accounts: string[];
  /** The parent span of the call. */
  traceparent?: string;
}

@Injectable()
export class PayerResolver {
  constructor(private readonly lineages: LineageReads) {}

  async of(ref: PayerRef): Promise<Payer> {
    const periods = PERIODS.map((period) => tenantAccount(period, ref.tenant));
    if (!ref.taskId) return { ...ref, agent: '', accounts: periods };
    const { agent, payers, traceparent } = await this.lineages.of(ref.taskId);
    return { ...ref, agent, accounts: [...periods, ...payers], traceparent };
  }
}

import { coalesce } from '#util/coalesce';
import type { ProviderConfig } from '../../config/index.js';
import { NO_CHARGE } from '../../engine/index.js';
import { isUnavailable } from '../../platform/index.js';
import { ASK_EVERY_MS, type Ledger, type Reservation, type Ruling } from './ledger.js';

const MOST_AT_ONCE = 100;

/** One that ends the wait. */
export type FinalRuling = Exclude<Ruling, { verdict: 'busy' | 'crowded' }>;

export interface Applicant {
  reservation: Reservation;
  /** It would rather go to a fallback than wait for a throttle that ends after this, by `performance.now()`. */
  patientUntil: number;
}

interface Waiter extends Applicant {
  resolve: (ruling: FinalRuling) => void;
  reject: (error: unknown) => void;
}

/** This replica's calls that wait for one provider. Tenants take turns, and each one's calls keep their order. */
export class PermitLine {
  /** The tenant that was served last comes last. */
  private readonly byTenant = new Map<string, Set<Waiter>>();
  private readonly run = coalesce(() => this.runOnce());
  private alarm?: NodeJS.Timeout;

  constructor(
    private readonly provider: ProviderConfig,
    private readonly ledger: Ledger,
  ) {}

  get length(): number {
    return [...this.byTenant.values()].reduce((sum, { size }) => sum + size, 0);
  }

  /** Whoever is granted must settle. */
  async wait(applicant: Applicant, signal: AbortSignal): Promise<FinalRuling> {
    signal.throwIfAborted();
    const { tenant } = applicant.reservation;
    let giveUp = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const waiter: Waiter = { ...applicant, resolve, reject };
        this.byTenant.set(tenant, (this.byTenant.get(tenant) ?? new Set<Waiter>()).add(waiter));
        giveUp = () => this.turnAway(waiter, signal.reason);
        signal.addEventListener('abort', giveUp);
        this.wake();
      });
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
  }

  readonly wake = (): void => {
    if (this.byTenant.size > 0) void this.run();
  };

  turnAwayAll(reason: unknown): void {
    for (const waiter of this.all()) this.turnAway(waiter, reason);
  }

  private all(): Waiter[] {
    return [...this.byTenant.values()].flatMap((waiters) => [...waiters]);
  }

  private turnAway(waiter: Waiter, reason: unknown): void {
    if (this.remove(waiter)) waiter.reject(reason);
  }

  /** False if it has left already. */
  private remove(waiter: Waiter): boolean {
    const { tenant } = waiter.reservation;
    const waiters = this.byTenant.get(tenant);
    if (!waiters?.delete(waiter)) return false;
    this.byTenant.delete(tenant);
    if (waiters.size > 0) this.byTenant.set(tenant, waiters);
    return true;
  }

  /** One of each tenant, round and round, but none that needs an account or a model that is blocked. */
  private nextInTurn(blocked: Set<string>): Waiter[] {
    const isFree = ({ reservation: { model, accounts } }: Waiter) =>
      !blocked.has(model) && !accounts.some((account) => blocked.has(account));
    // One more than can be granted, so that the same question also takes this replica's next turn.
    const most = Math.min(MOST_AT_ONCE, this.provider.concurrency + 1);
    const chosen: Waiter[] = [];
    const lines = [...this.byTenant.values()].map((waiters) => waiters.values());
    for (const line of lines) {
      let waiter = line.next().value;
      while (waiter && !isFree(waiter)) waiter = line.next().value;
      if (!waiter) continue;
      if (chosen.push(waiter) === most) break;
      lines.push(line);
    }
    return chosen;
  }

  private async runOnce(): Promise<void> {
    clearTimeout(this.alarm);
    const blocked = new Set<string>();
    for (;;) {
      const waiters = this.nextInTurn(blocked);
      if (waiters.length === 0 || !(await this.ask(waiters, blocked))) break;
    }
    if (this.byTenant.size > 0) this.alarm = setTimeout(this.wake, ASK_EVERY_MS);
  }

  /** Says whether it is worth asking for more now. */
  private async ask(waiters: Waiter[], blocked: Set<string>): Promise<boolean> {
    let rulings: Ruling[];
    try {
      rulings = await this.ledger.reserve(
        this.provider,
        waiters.map(({ reservation }) => reservation),
      );
    } catch (error) {
      if (!isUnavailable(error)) for (const waiter of waiters) this.turnAway(waiter, error);
      return false;
    }

    for (const [index, waiter] of waiters.entries()) {
      const { id, model } = waiter.reservation;
      const ruling = rulings[index];
      if (!ruling || ruling.verdict === 'busy') return false;
      if (ruling.verdict === 'crowded') {
        blocked.add(ruling.account);
      } else if (ruling.verdict === 'throttled') {
        if (!blocked.has(model)) this.releaseImpatient(model, ruling.waitMs);
        blocked.add(model);
      } else if (this.remove(waiter)) {
        waiter.resolve(ruling);
      } else if (ruling.verdict === 'granted') {
        void this.ledger.settle({ id, charge: NO_CHARGE });
      }
    }
    return true;
  }

  private releaseImpatient(model: string, waitMs: number): void {
    const endsAt = performance.now() + waitMs;
    for (const waiter of this.all()) {
      if (waiter.reservation.model !== model || waiter.patientUntil >= endsAt) continue;
      this.remove(waiter);
      waiter.resolve({ verdict: 'throttled', waitMs });
    }
  }
}

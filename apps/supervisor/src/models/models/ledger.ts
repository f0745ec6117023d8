import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Config, type ProviderConfig } from '../../config/index.js';
import type { Charge } from '../../engine/index.js';
import { Batcher, Database, Duties, type Duty, Hints } from '../../platform/index.js';
import type { Tokens } from './faults.js';

/** A replica that waits for a provider asks this often, and loses its turn if it stops. */
export const ASK_EVERY_MS = 250;
const TURN_LEASE_MS = 8 * ASK_EVERY_MS;
const RENEWALS_PER_LEASE = 4;

/** One try, with the most that it can take. */
export interface Reservation extends Tokens {
  id: string;
  model: string;
  tenant: string;
  agent: string;
  accounts: string[];
  /** Null for a model with no price. */
  nanoUsd: number | null;
}

export type Ruling =
  | { verdict: 'granted' }
  /** The provider has no permit or too few tokens. */
  | { verdict: 'busy' }
  | { verdict: 'throttled'; waitMs: number }
  /** It may fit once the calls in flight have settled. */
  | { verdict: 'crowded'; account: string }
  | { verdict: 'paused' | 'exhausted' | 'unpriced'; account: string };

export interface Settlement {
  id: string;
  /** Unset for all that was reserved. */
  charge?: Charge;
  /** How long every replica is to leave the model alone. */
  throttleMs?: number;
}

const RESERVE = {
  name: 'reserve calls',
  text: `SELECT * FROM godmode.reserve_calls($1, $2, $3, $4, $5 * interval '1 ms', interval '${TURN_LEASE_MS} ms', $6)`,
};

const SETTLE = { name: 'settle calls', text: 'SELECT godmode.settle_calls($1, $2, $3, $4, $5)' };

// One that is locked is being settled.
const RENEW = {
  name: 'renew reservations',
  text: `
    UPDATE godmode.reservations SET expires_at = now() + $2 * interval '1 ms'
    WHERE id IN (SELECT id FROM godmode.reservations WHERE id = ANY ($1) FOR UPDATE SKIP LOCKED)`,
};

const EXPIRED = {
  name: 'expired reservations',
  text: 'SELECT id FROM godmode.reservations WHERE expires_at < now() LIMIT 1000',
};

/** Takes, renews and settles this replica's reservations, and charges those of a dead replica in full. */
@Injectable()
export class Ledger implements Duty {
  private readonly replicaId = randomUUID();
  private readonly leaseMs: number;
  private readonly held = new Set<string>();
  /** Those that could not be written yet. They stay held, so that they are not charged in full meanwhile. */
  private unwritten: Settlement[] = [];
  private healthyTicks = 0;
  private readonly settling = new Batcher((settlements: Settlement[]) => this.write(settlements));

  constructor(
    private readonly database: Database,
    private readonly hints: Hints,
    config: Config,
    duties: Duties,
  ) {
    this.leaseMs = config.settings.leaseMs;
    if (config.models.size > 0) duties.every(this.leaseMs / RENEWALS_PER_LEASE, this);
  }

  get inFlight(): number {
    return this.held.size;
  }

  /** Gives a ruling for each, in order, up to the first that finds the provider busy. Asking twice is harmless. */
  async reserve(provider: ProviderConfig, asked: Reservation[]): Promise<Ruling[]> {
    const { name, concurrency, tokensPerMinute } = provider;
    const rulings = await this.database.run<Ruling>(RESERVE, [
      name,
      concurrency,
      tokensPerMinute,
      this.replicaId,
      this.leaseMs,
      JSON.stringify(asked),
    ]);
    for (const [index, { id }] of asked.entries()) {
      if (rulings[index]?.verdict === 'granted') this.held.add(id);
    }
    return rulings;
  }

  /** It never rejects: a reply that has been paid for must not be lost to an outage of the database. */
  async settle(settlement: Settlement): Promise<void> {
    await this.settling.add(settlement).catch(() => this.unwritten.push(settlement));
  }

  async tick(): Promise<void> {
    const healthyTicks = this.healthyTicks;
    this.healthyTicks = 0;
    if (this.held.size > 0) await this.database.run(RENEW, [[...this.held], this.leaseMs]);
    await Promise.all(this.unwritten.splice(0).map((settlement) => this.settle(settlement)));
    const expired = await this.database.run<{ id: string }>(EXPIRED);
    // After an outage, the other replicas get a whole lease in which to renew theirs.
    if (healthyTicks >= RENEWALS_PER_LEASE) await this.settling.addAll(expired);
    this.healthyTicks = healthyTicks + 1;
  }

  private async write(settlements: Settlement[]): Promise<never[]> {
    await this.database.run(SETTLE, [
      settlements.map(({ id }) => id),
      settlements.map(({ charge }) => charge?.inputTokens),
      settlements.map(({ charge }) => charge?.outputTokens),
      settlements.map(({ charge }) => charge?.nanoUsd),
      settlements.map(({ throttleMs }) => throttleMs),
    ]);
    for (const { id } of settlements) this.held.delete(id);
    this.hints.send('permits');
    return [];
  }
}

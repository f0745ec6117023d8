import { Injectable } from '@nestjs/common';
import { LIMITS } from '#protocol';
import { type Backoff, backoffDelay } from '#util/backoff';
import { Batcher, batchStatement, Database } from '../../platform/index.js';
import type { Receipt } from './courier.js';
import type { DeliveryRow } from './webhook.entity.js';

/** One webhook, or the webhooks of a tenant's tasks that share an origin. */
export interface Receiver {
  tenant: string;
  receiver: string;
}

/** A delivery that this replica is to try now. */
export interface Claim extends Pick<DeliveryRow, 'id' | 'tenant' | 'webhook' | 'type' | 'rootId' | 'tries'> {
  failures: number;
  /** Null if its webhook has gone, or has not been needed before. */
  endpoint: Buffer | null;
  disabled: boolean | null;
  /** For a task's own. */
  url: Buffer | null;
  traceparent: string | null;
}

export interface Result extends Receipt {
  /** Another try would fare no better. */
  isHopeless?: boolean;
}

/** After this, a try counts as lost with its replica. */
const LEASE_MS = LIMITS.webhookTimeoutMs + 5000;
const LONGEST_BACKOFF_MS = 3_600_000;
/** The jitter keeps what failed together from returning together. */
const BACKOFF: Backoff = { firstMs: 5000, maxMs: Infinity, factor: 3, jitter: [0.8, 1] };

// It steps from each receiver to the next, so one's backlog costs no more than a single delivery.
const DUE = {
  name: 'receivers with due deliveries',
  text: `
    WITH RECURSIVE head AS (
      (SELECT tenant, receiver, due_at FROM godmode.webhook_deliveries WHERE due_at IS NOT NULL
       ORDER BY tenant, receiver, due_at LIMIT 1)
      UNION ALL
      SELECT next.* FROM head, LATERAL (
        SELECT tenant, receiver, due_at FROM godmode.webhook_deliveries
        WHERE due_at IS NOT NULL AND (tenant, receiver) > (head.tenant, head.receiver)
        ORDER BY tenant, receiver, due_at LIMIT 1) next)
    SELECT tenant, receiver FROM head WHERE due_at <= now() ORDER BY due_at`,
};

const CLAIM = {
  name: 'claim deliveries',
  text: `
    WITH claimed AS (
      UPDATE godmode.webhook_deliveries SET tries = tries + 1, tried_at = now(), due_at = now() + interval '${LEASE_MS} ms'
      WHERE id = ANY (ARRAY(
        SELECT id FROM godmode.webhook_deliveries WHERE tenant = $1 AND receiver = $2 AND due_at <= now()
        ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED))
      RETURNING id, tenant, webhook, type, root_id AS "rootId", tries, failures)
    SELECT claimed.*, hook.endpoint, hook.disabled, root.webhook AS url, root.traceparent FROM claimed
    LEFT JOIN godmode.webhooks hook ON hook.tenant = $1 AND hook.name = claimed.webhook
    LEFT JOIN godmode.tasks root ON root.id = "rootId"`,
};

/** `failures` are those before this one, and `askedMs` is the receiver's Retry-After. */
const retryDelay = (failures: number, askedMs = 0) =>
  Math.min(LONGEST_BACKOFF_MS, Math.max(askedMs, backoffDelay(failures + 1, BACKOFF)));

type Entry = [Claim, Result];

const RECORD = batchStatement<Entry>(
  'record tries',
  {
    id: ['uuid', ([{ id }]) => id],
    tries: ['int', ([{ tries }]) => tries],
    failures: ['int', ([{ failures }]) => failures],
    status: ['int', ([, { status }]) => status],
    error: ['text', ([, { error }]) => error],
    is_hopeless: ['boolean', ([, { isHopeless = false }]) => isHopeless],
    backoff_ms: ['float8', ([{ failures }, { retryAfterMs }]) => retryDelay(failures, retryAfterMs)],
  },
  (given) => `
    UPDATE godmode.webhook_deliveries delivery
    SET status = given.status, error = given.error, failures = given.failures + (given.error IS NOT NULL)::int,
        (state, due_at) = (
          SELECT state, CASE state WHEN 'pending' THEN now() + backoff_ms * interval '1 ms' END
          FROM (SELECT CASE WHEN given.error IS NULL THEN 'delivered'
                            WHEN is_hopeless OR queued_at < now() - interval '1 day' THEN 'failed'
                            ELSE 'pending' END AS state) verdict)
    FROM ${given} WHERE delivery.id = given.id AND delivery.tries = given.tries AND delivery.failures = given.failures`,
);

/** The deliveries that are still to be made. Any replica may take any of them, and a lost try is made again. */
@Injectable()
export class Outbox {
  private readonly recording = new Batcher<Entry>(async (entries) => {
    await this.database.runFor(RECORD, entries);
    return [];
  });

  constructor(private readonly database: Database) {}

  /** Those that have waited longest come first. */
  dueReceivers(): Promise<Receiver[]> {
    return this.database.run(DUE);
  }

  claim({ tenant, receiver }: Receiver, most: number): Promise<Claim[]> {
    return this.database.run(CLAIM, [tenant, receiver, most]);
  }

  /** Changes nothing if the delivery has been claimed again since. */
  record(claim: Claim, result: Result): Promise<void> {
    return this.recording.add([claim, result]);
  }
}

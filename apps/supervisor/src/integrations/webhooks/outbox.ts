import { Injectable } from '@nestjs/common';
import { LIMITS } from '#protocol';
import { type Backoff, backoffDelay } from '#util/backoff';
import { Batcher, batchStatement, Database } from '../../platform/index.js';
import type { PostResult } from './webhook-client.js';
import type { DeliveryRow } from './webhook.entity.js';

/** One webhook, or the webhooks of a tenant's tasks that share an origin. */
export interface Receiver {
  tenant: string;
  receiver: string;
}

/** A delivery that this replica has leased for one try. */
export interface LeasedDelivery extends Pick<
  DeliveryRow,
  'id' | 'tenant' | 'webhook' | 'type' | 'rootId' | 'tries'
> {
  failures: number;
  /** Null if its webhook has gone, or has not been needed before. */
  endpoint: Buffer | null;
  disabled: boolean | null;
  /** The encrypted URL, for a task's own webhook. */
  url: Buffer | null;
  traceparent: string | null;
}

export interface TryResult extends PostResult {
  /** A retry would fail in the same way. */
  isPermanent?: boolean;
}

/** After this, the try's replica is assumed to have died, and the delivery is due again. */
const LEASE_MS = LIMITS.webhookTimeoutMs + 5000;
const MAX_BACKOFF_MS = 3_600_000;
/** The jitter keeps deliveries that failed together from being retried together. */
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

const LEASE = {
  name: 'lease deliveries',
  text: `
    WITH leased AS (
      UPDATE godmode.webhook_deliveries SET tries = tries + 1, tried_at = now(), due_at = now() + interval '${LEASE_MS} ms'
      WHERE id = ANY (ARRAY(
        SELECT id FROM godmode.webhook_deliveries WHERE tenant = $1 AND receiver = $2 AND due_at <= now()
        ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED))
      RETURNING id, tenant, webhook, type, root_id AS "rootId", tries, failures)
    SELECT leased.*, hook.endpoint, hook.disabled, root.webhook AS url, root.traceparent FROM leased
    LEFT JOIN godmode.webhooks hook ON hook.tenant = $1 AND hook.name = leased.webhook
    LEFT JOIN godmode.tasks root ON root.id = "rootId"`,
};

/** `failures` counts the earlier failures, and `retryAfterMs` is the receiver's Retry-After. */
const retryDelay = (failures: number, retryAfterMs = 0) =>
  Math.min(MAX_BACKOFF_MS, Math.max(retryAfterMs, backoffDelay(failures + 1, BACKOFF)));

type Entry = [LeasedDelivery, TryResult];

const RECORD = batchStatement<Entry>(
  'record tries',
  {
    id: ['uuid', ([{ id }]) => id],
    tries: ['int', ([{ tries }]) => tries],
    failures: ['int', ([{ failures }]) => failures],
    status: ['int', ([, { status }]) => status],
    error: ['text', ([, { error }]) => error],
    is_permanent: ['boolean', ([, { isPermanent = false }]) => isPermanent],
    backoff_ms: ['float8', ([{ failures }, { retryAfterMs }]) => retryDelay(failures, retryAfterMs)],
  },
  (given) => `
    UPDATE godmode.webhook_deliveries delivery
    SET status = given.status, error = given.error, failures = given.failures + (given.error IS NOT NULL)::int,
        (state, due_at) = (
          SELECT state, CASE state WHEN 'pending' THEN now() + backoff_ms * interval '1 ms' END
          FROM (SELECT CASE WHEN given.error IS NULL THEN 'delivered'
                            WHEN is_permanent OR queued_at < now() - interval '1 day' THEN 'failed'
                            ELSE 'pending' END AS state) outcome)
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

  lease({ tenant, receiver }: Receiver, limit: number): Promise<LeasedDelivery[]> {
    return this.database.run(LEASE, [tenant, receiver, limit]);
  }

  /** Changes nothing if the delivery has been leased again since. */
  record(delivery: LeasedDelivery, result: TryResult): Promise<void> {
    return this.recording.add([delivery, result]);
  }
}

import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { type DeliveryListQuery, idSchema, Refusal } from '#protocol';
import { Database, DutyScheduler, type Duty } from '../../platform/index.js';
import { DeliveryRow } from './webhook.entity.js';

const SWEEP_EVERY_MS = 600_000;
const SWEPT_AT_ONCE = 1000;

const RESEND = {
  name: 'resend a delivery',
  text: `
    UPDATE godmode.webhook_deliveries SET state = 'pending', failures = 0, queued_at = now(), due_at = now() WHERE id = $1`,
};

const SWEEP = {
  name: 'sweep deliveries',
  text: `
    DELETE FROM godmode.webhook_deliveries WHERE id = ANY (ARRAY(
      SELECT id FROM godmode.webhook_deliveries WHERE queued_at < now() - interval '7 days'
      ORDER BY queued_at LIMIT ${SWEPT_AT_ONCE} FOR UPDATE SKIP LOCKED))
    RETURNING true`,
};

/** The last week's deliveries. As a duty, it deletes the older ones. */
@Injectable()
export class DeliveryLog implements Duty {
  constructor(
    private readonly database: Database,
    duties: DutyScheduler,
  ) {
    duties.every(SWEEP_EVERY_MS, this);
  }

  /** Newest first. */
  list(tenant: string, { webhook, rootId, state, cursor, limit }: DeliveryListQuery): Promise<DeliveryRow[]> {
    const where = {
      tenant,
      ...(webhook && { webhook }),
      ...(rootId && { rootId }),
      ...(state && { state }),
      ...(cursor !== undefined && { seq: LessThan(String(cursor)) }),
    };
    return this.database.orm((manager) =>
      manager.find(DeliveryRow, { where, order: { seq: 'DESC' }, take: limit }),
    );
  }

  async get(id: string, tenant: string): Promise<DeliveryRow> {
    const isId = idSchema.safeParse(id).success;
    const row =
      isId && (await this.database.orm((manager) => manager.findOneBy(DeliveryRow, { id, tenant })));
    if (!row) throw new Refusal('not_found', `The tenant "${tenant}" has no delivery ${id}.`);
    return row;
  }

  /** It is due now, and has another day of retries. */
  async resend({ id }: DeliveryRow): Promise<void> {
    await this.database.run(RESEND, [id]);
  }

  async tick(): Promise<void> {
    let swept;
    do swept = await this.database.run(SWEEP);
    while (swept.length === SWEPT_AT_ONCE);
  }
}

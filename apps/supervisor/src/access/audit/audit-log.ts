import { Injectable } from '@nestjs/common';
import { Database, newId, type Sql } from '../../platform/index.js';
import type { Caller } from '../auth/index.js';

export interface AuditEvent {
  /** A thing and a verb, such as `task.cancel`. */
  action: string;
  target: string;
  /** Null if it concerns the whole fleet. */
  tenant: string | null;
  /** Kept for ever and in the clear, so never a payload. */
  details?: object;
}

const RECORD = {
  name: 'record audit event',
  text: `
    INSERT INTO godmode.audit (id, actor, key_id, action, target, tenant, details)
    VALUES ($1, $2, $3, $4, $5, $6, $7)`,
};

/** Within a transaction, so that the action and its entry commit together. */
export async function recordAuditIn(sql: Sql, { name, key }: Caller, event: AuditEvent): Promise<void> {
  const { action, target, tenant, details = {} } = event;
  await sql.run(RECORD, [newId(), name, key?.id, action, target, tenant, JSON.stringify(details)]);
}

@Injectable()
export class AuditLog {
  constructor(private readonly database: Database) {}

  record(caller: Caller, event: AuditEvent): Promise<void> {
    return recordAuditIn(this.database, caller, event);
  }
}

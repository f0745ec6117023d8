import { Injectable } from '@nestjs/common';
import { LessThanOrEqual, MoreThan } from 'typeorm';
import type { PageQuery, ScheduleDefinition } from '#protocol';
import { assertWithinQuota, Codec, Database, type EncryptedColumn, type Sql } from '../../platform/index.js';
import { ScheduleRow } from './schedule.entity.js';
import { tickAfter } from './ticks.js';

const NOW = { name: 'now', text: 'SELECT now()' };
const ANY_DUE = {
  name: 'time of due schedules',
  text: 'SELECT now(), EXISTS (SELECT FROM godmode.schedules WHERE next_at <= now()) AS "isDue"',
};
const ADVANCE = {
  name: 'advance schedule',
  text: `
    UPDATE godmode.schedules SET next_at = $4, last_task_id = $5, last_error = $6
    WHERE tenant = $1 AND name = $2 AND next_at = $3 RETURNING name`,
};

const ownerOf = ({ tenant, name }: Pick<ScheduleRow, 'tenant' | 'name'>) => `schedule ${name} ${tenant}`;

export const ENCRYPTED_SCHEDULE: EncryptedColumn = {
  key: ['tenant', 'name'],
  select: 'tenant, name',
  ownerOf,
};

export type Progress = Pick<ScheduleRow, 'nextAt' | 'lastTaskId' | 'lastError'>;

@Injectable()
export class ScheduleStore {
  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
  ) {}

  /** With the same timing it keeps its ticks, so that applying a file at each deploy neither drops nor puts off any. */
  async put(tenant: string, name: string, definition: ScheduleDefinition): Promise<ScheduleRow> {
    const key = { tenant, name };
    const change = {
      definition: this.codec.encrypt(JSON.stringify(definition), ownerOf(key)),
      lastError: null,
    };
    const before = await this.find(tenant, name);
    const old = before && this.definitionOf(before);
    if (
      before &&
      (['cron', 'timezone', 'every'] as const).every((field) => old?.[field] === definition[field])
    ) {
      await this.database.orm((manager) => manager.update(ScheduleRow, key, change));
      return Object.assign(before, change);
    }

    await assertWithinQuota(this.database, 'schedules', key);
    const [{ now }] = (await this.database.run(NOW)) as [{ now: Date }];
    const nextAt = new Date(tickAfter(definition, now.getTime()));
    const row: ScheduleRow = { ...key, ...change, nextAt, lastTaskId: before?.lastTaskId ?? null };
    await this.database.orm((manager) => manager.upsert(ScheduleRow, row, ['tenant', 'name']));
    return row;
  }

  definitionOf(row: ScheduleRow): ScheduleDefinition {
    return JSON.parse(this.codec.decrypt(row.definition, ownerOf(row))) as ScheduleDefinition;
  }

  find(tenant: string, name: string): Promise<ScheduleRow | null> {
    return this.database.orm((manager) => manager.findOneBy(ScheduleRow, { tenant, name }));
  }

  list(tenant: string, { cursor = '', limit }: PageQuery): Promise<ScheduleRow[]> {
    const where = { tenant, name: MoreThan(cursor) };
    return this.database.orm((manager) =>
      manager.find(ScheduleRow, { where, order: { name: 'ASC' }, take: limit }),
    );
  }

  async remove(tenant: string, name: string): Promise<void> {
    await this.database.orm((manager) => manager.delete(ScheduleRow, { tenant, name }));
  }

  /** The schedules that are due by the database's clock. */
  async due(take: number): Promise<{ now: number; rows: ScheduleRow[] }> {
    const [{ now, isDue }] = (await this.database.run(ANY_DUE)) as [{ now: Date; isDue: boolean }];
    const query = { where: { nextAt: LessThanOrEqual(now) }, order: { nextAt: 'ASC' }, take } as const;
    return {
      now: now.getTime(),
      rows: isDue ? await this.database.orm((manager) => manager.find(ScheduleRow, query)) : [],
    };
  }

  /** False, with nothing changed, if another replica got there first, or the schedule was retimed or deleted. */
  async advance(from: ScheduleRow, to: Progress, sql: Sql = this.database): Promise<boolean> {
    const values = [from.tenant, from.name, from.nextAt, to.nextAt, to.lastTaskId, to.lastError];
    return (await sql.run(ADVANCE, values)).length > 0;
  }
}

import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LessThanOrEqual, MoreThan } from 'typeorm';
import type { PageQuery, ScheduleDefinition } from '#protocol';
import { Codec, Database } from '../storage/index.js';
import { ScheduleRow } from './schedule.entity.js';
import { tickAfter } from './ticks.js';

const NOW = { name: 'now', text: 'SELECT now()' };
const ANY_DUE = {
  name: 'time of due schedules',
  text: 'SELECT now(), EXISTS (SELECT FROM godmode.schedules WHERE next_at <= now()) AS "isDue"',
};

export type Progress = Pick<ScheduleRow, 'nextAt' | 'lastTaskId' | 'lastError'>;

@Injectable()
export class ScheduleStore {
  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
  ) {}

  /** The same definition again changes nothing, so applying a file at each deploy does not put off its ticks. */
  async put(tenant: string, name: string, definition: ScheduleDefinition): Promise<ScheduleRow> {
    const json = JSON.stringify(definition);
    const before = await this.find(tenant, name);
    const old = before && this.definitionOf(before);
    if (before && JSON.stringify(old) === json) return before;

    const [{ now }] = (await this.database.run(NOW)) as [{ now: Date }];
    const keepsTiming = (['cron', 'timezone', 'every'] as const).every(
      (field) => old?.[field] === definition[field],
    );
    const keepsNext = before && keepsTiming && before.nextAt > now;
    const revision = randomUUID();
    const row: ScheduleRow = {
      tenant,
      name,
      revision,
      definition: this.codec.seal(json, revision),
      nextAt: keepsNext ? before.nextAt : new Date(tickAfter(definition, now.getTime())),
      lastTaskId: before?.lastTaskId ?? null,
      lastError: null,
    };
    await this.database.orm((manager) => manager.upsert(ScheduleRow, row, ['tenant', 'name']));
    return row;
  }

  definitionOf({ definition, revision }: ScheduleRow): ScheduleDefinition {
    return JSON.parse(this.codec.open(definition, revision)) as ScheduleDefinition;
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

  /** By the database's clock. */
  async due(take: number): Promise<{ now: number; rows: ScheduleRow[] }> {
    const [{ now, isDue }] = (await this.database.run(ANY_DUE)) as [{ now: Date; isDue: boolean }];
    const query = { where: { nextAt: LessThanOrEqual(now) }, order: { nextAt: 'ASC' }, take } as const;
    return {
      now: now.getTime(),
      rows: isDue ? await this.database.orm((manager) => manager.find(ScheduleRow, query)) : [],
    };
  }

  /** Changes nothing if another replica got there first, or the schedule has been changed. */
  async advance({ tenant, name, revision, nextAt }: ScheduleRow, progress: Progress): Promise<void> {
    await this.database.orm((manager) =>
      manager.update(ScheduleRow, { tenant, name, revision, nextAt }, progress),
    );
  }
}

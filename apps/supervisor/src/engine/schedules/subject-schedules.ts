import { Injectable } from '@nestjs/common';
import type { ScheduleDefinition } from '#protocol';
import {
  type ErasurePass,
  everyRow,
  EXPORT_PAGE,
  type Subject,
  type SubjectData,
} from '../../platform/index.js';
import { ScheduleStore } from './schedule-store.js';
import { ScheduleRow } from './schedule.entity.js';

@Injectable()
export class SubjectSchedules implements SubjectData {
  readonly stage = 'starts tasks';
  readonly field = 'schedules';

  constructor(private readonly schedules: ScheduleStore) {}

  /** A schedule's subject is encrypted with the rest of it, so all of the tenant's are decrypted. */
  async *export({ tenant, subject }: Subject): AsyncGenerator<ScheduleDefinition & { name: string }> {
    const rows = everyRow<ScheduleRow>((last) =>
      this.schedules.list(tenant, { cursor: last?.name, limit: EXPORT_PAGE }),
    );
    for await (const row of rows) {
      const definition = this.schedules.definitionOf(row);
      if (definition.task.subject === subject) yield { name: row.name, ...definition };
    }
  }

  async erase(about: Subject): Promise<ErasurePass> {
    let count = 0;
    for await (const { name } of this.export(about)) {
      await this.schedules.remove(about.tenant, name);
      count++;
    }
    return { count };
  }
}

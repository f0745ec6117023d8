import { Injectable } from '@nestjs/common';
import { NIL } from 'uuid';
import type { ScheduleDefinition } from '#protocol';
import { ScheduleStore } from '../../engine/index.js';
import { Database } from '../../platform/index.js';

export interface Subject {
  tenant: string;
  subject: string;
}

const PAGE = 100;

const TASKS = {
  name: 'tasks of a subject',
  text: `
    SELECT id, root_id AS "rootId" FROM godmode.tasks
    WHERE tenant = $1 AND subject = $2 AND id > $3 ORDER BY tenant, subject, id LIMIT ${PAGE}`,
};

/** Finds a subject's tasks and schedules. */
@Injectable()
export class SubjectRecords {
  constructor(
    private readonly database: Database,
    private readonly schedules: ScheduleStore,
  ) {}

  /** A page of them, oldest first. */
  tasks({ tenant, subject }: Subject, after: string = NIL): Promise<{ id: string; rootId: string }[]> {
    return this.database.run(TASKS, [tenant, subject, after]);
  }

  /** A schedule's subject is encrypted with the rest of it, so all of the tenant's are opened. */
  async *schedulesOf({ tenant, subject }: Subject): AsyncGenerator<ScheduleDefinition & { name: string }> {
    let cursor: string | undefined;
    do {
      const rows = await this.schedules.list(tenant, { cursor, limit: PAGE });
      const definitions = rows.map((row) => ({ name: row.name, ...this.schedules.definitionOf(row) }));
      yield* definitions.filter(({ task }) => task.subject === subject);
      cursor = rows.at(-1)?.name;
    } while (cursor);
  }
}

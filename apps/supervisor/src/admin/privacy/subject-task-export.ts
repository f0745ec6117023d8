import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { NIL } from 'uuid';
import { TaskViews } from '../../engine/index.js';
import {
  Database,
  everyPage,
  EXPORT_PAGE,
  Schema,
  type Subject,
  type TaskRef,
} from '../../platform/index.js';

const TASKS = {
  name: 'tasks of a subject',
  text: `
    SELECT id, root_id AS "rootId" FROM godmode.tasks
    WHERE tenant = $1 AND subject = $2 AND id > $3 ORDER BY tenant, subject, id LIMIT ${EXPORT_PAGE}`,
};

/** A subject's tasks, with all that any feature stores about them. */
@Injectable()
export class SubjectTaskExport {
  constructor(
    private readonly database: Database,
    private readonly schema: Schema,
    private readonly providers: ModuleRef,
    private readonly views: TaskViews,
  ) {}

  async *of(about: Subject): AsyncGenerator<object> {
    const sources = this.schema.taskExports.map((type) => this.providers.get(type, { strict: false }));
    for await (const page of everyPage<TaskRef>((last) => this.find(about, last?.id))) {
      const fields = await Promise.all(sources.map(async (source) => source.fieldsOf(page)));
      for (const [index, { id }] of page.entries()) {
        const task = await this.views.find(id, about.tenant);
        if (task) yield fields.reduce<object>((all, each) => ({ ...all, ...each[index] }), task);
      }
    }
  }

  /** A page of them, oldest first. */
  private find({ tenant, subject }: Subject, after: string = NIL): Promise<TaskRef[]> {
    return this.database.run(TASKS, [tenant, subject, after]);
  }
}

import { Injectable } from '@nestjs/common';
import { everyRow, EXPORT_PAGE, type TaskExport, type TaskRef } from '../../../platform/index.js';
import { AttemptRow } from '../store/index.js';
import { TaskReads } from './task-reads.js';
import { TaskViews } from './task-views.js';

@Injectable()
export class AttemptExport implements TaskExport {
  constructor(
    private readonly reads: TaskReads,
    private readonly views: TaskViews,
  ) {}

  fieldsOf(tasks: TaskRef[]): object[] {
    return tasks.map(({ id }) => ({ attempts: this.attemptsOf(id) }));
  }

  private async *attemptsOf(id: string): AsyncGenerator<object> {
    const rows = everyRow<AttemptRow>((last) => this.reads.attempts(id, last?.attempt ?? 0, EXPORT_PAGE));
    for await (const row of rows) yield this.views.describeAttempt(row);
  }
}
